"""Uploads of bundles."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.fields import MessageField, MessagesField
from annotation.models.jobs import Job
from annotation.models.studies import Study
from fieldstudy.fieldwork.models.sessions import FieldPhone, new_secret


class Stage(models.TextChoices):
    UPLOADING = "uploading", _("Partly uploaded")
    WAITING = "waiting", _("Being unpacked")
    IMPORTED = "imported", _("Imported")
    REFUSED = "refused", _("Refused")


class Bundle(models.Model):
    """One upload. Its file is kept only until it has been unpacked or refused."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="bundles")
    uid = models.CharField(max_length=32, unique=True, default=new_secret)
    name = models.CharField(max_length=200)
    size = models.BigIntegerField()
    fingerprint = models.CharField(max_length=128, blank=True, help_text="Finds an upload that was cut off.")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.UPLOADING)
    phone = models.ForeignKey(FieldPhone, models.SET_NULL, null=True, related_name="bundles")
    begun = models.BooleanField(default=False, help_text="Some of it may be in, so the rest must follow.")
    receipt = MessagesField(default=dict)
    error = MessageField(blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    touched_at = models.DateTimeField(default=timezone.now)

    @property
    def path(self) -> Path:
        # In the cache, so that no backup keeps a copy that a withdrawal could not reach.
        return Path(settings.UTHAN_CACHE) / "bundles" / self.uid
