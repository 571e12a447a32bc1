"""One module for each cluster of tables. Import a model from its own module."""

from fieldstudy.fieldwork.models import bundles, returns, sessions
from fieldstudy.fieldwork.models.sessions import new_bundle_key, new_secret

# The first migration names the two functions here.
__all__ = ["bundles", "new_bundle_key", "new_secret", "returns", "sessions"]
