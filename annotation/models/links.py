"""Links that let one person in, once: to make an account, to join a study, or to set a new password."""

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.studies import Role, Study


class OneTimeLink(models.Model):
    token_hash = models.CharField(max_length=64, unique=True)
    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True


class Invitation(OneTimeLink):
    """For a colleague. Without a study it gives only an account."""

    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=12, choices=Role, blank=True)
    note = models.CharField(max_length=100, blank=True, help_text="Who it is for.")


class ResetLink(OneTimeLink):
    user = models.OneToOneField(User, models.CASCADE, related_name="reset_link")
