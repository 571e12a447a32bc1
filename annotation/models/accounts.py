"""People who log in, and what belongs to the installation as a whole."""

from typing import Any

import regex
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _


def validate_username(name: str) -> None:
    # Django's own check refuses vowel signs, and with them most Bengali names.
    if not regex.fullmatch(r"[\p{L}\p{M}\p{N}\u200c\u200d@.+_-]+", name):
        raise ValidationError(_("Use letters, digits and @ . + - _ only."))


class User(AbstractUser):
    """A researcher, facilitator or viewer; a superuser is an admin. Annotators have no account."""

    username = models.CharField(_("username"), max_length=150, unique=True, validators=[validate_username])
    may_create_studies = models.BooleanField(default=True)
    times_switched_off = models.PositiveIntegerField(default=0)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new password ends the API tokens, by whatever route it is set."""
        if self.pk and self._password is not None:  # type: ignore[attr-defined]
            self.api_tokens.all().delete()
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        """A login from before the account was switched off must not work again when it is switched on."""
        return super().get_session_auth_hash() + (f":{self.times_switched_off}" if self.times_switched_off else "")


class Setting(models.Model):
    """A choice that an admin made for the whole installation."""

    name = models.CharField(max_length=100, primary_key=True)
    value = models.JSONField()


class Throttle(models.Model):
    """When the recent tries under one key will have been forgotten."""

    key = models.CharField(max_length=64, primary_key=True)
    clear_at = models.FloatField(db_index=True)
