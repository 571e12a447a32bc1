"""Uthan's API from a notebook or a script. It needs only the standard library."""

from fieldstudy.client.connection import JobFailed, UthanError
from fieldstudy.client.studies import Study, Uthan

__all__ = ["JobFailed", "Study", "Uthan", "UthanError"]
