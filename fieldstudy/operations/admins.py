"""The first way in: an admin with a generated password."""

import secrets

from django.core.exceptions import ValidationError

from annotation import audit
from annotation.models.accounts import User, validate_username
from mtbias.errors import UserError

# With no letters or digits that look alike.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def make_admin(*, username: str) -> str:
    """Make this account an admin, creating it if need be, and return its new password."""
    try:
        validate_username(username)
    except ValidationError as error:
        raise UserError(f"{username!r} cannot be a username. {error.messages[0]}") from None
    password = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(4))
    user, _ = User.objects.get_or_create(username=User.normalize_username(username))
    user.is_superuser = user.is_active = True
    user.set_password(password)
    user.save()
    audit.record(by=None, action="admin.password_generated", subject=username)
    return password
