"""What the team tells everyone on their phones, and who is known to have opened it."""

import secrets

from django.db import models
from django.utils import timezone

from annotation.models.accounts import User
from annotation.models.people import Participant
from annotation.models.studies import Study


def new_notice_id() -> str:
    return secrets.token_hex(6)


class Notice(models.Model):
    """It never changes: a mistake is taken back, and another is sent."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="notices")
    uid = models.CharField(max_length=12, default=new_notice_id, help_text="Unlike its number, new after a restore.")
    text = models.JSONField(default=dict, help_text="By language. Empty if it is only recorded.")
    file = models.FileField(max_length=200, blank=True)
    content_type = models.CharField(max_length=40, blank=True)
    opened_by = models.ManyToManyField(Participant, related_name="opened_notices")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    taken_back_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_notice_per_id", fields=["study", "uid"])]
