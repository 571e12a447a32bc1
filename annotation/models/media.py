"""Recordings: what participants said, and what researchers read aloud for them."""

from django.db import models
from django.utils import timezone

from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.studies import Study


class Clip(models.Model):
    """A participant's recording, whole. An answer or a consent names it by `uid`."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="clips")
    uid = models.CharField(max_length=64)
    participant = models.ForeignKey(Participant, models.PROTECT, related_name="clips")
    file = models.FileField(max_length=200)
    content_type = models.CharField(max_length=40)
    size = models.PositiveIntegerField()
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_clip_per_id", fields=["study", "uid"])]


class ClipClaim(models.Model):
    """The last record that names a recording, which may come before it or after."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="clip_claims", db_index=False)
    uid = models.CharField(max_length=64)
    record_id = models.CharField(max_length=64, db_index=True)
    seq = models.BigIntegerField(default=0, help_text="The record's place on its phone.")
    participant = models.ForeignKey(
        Participant, models.SET_NULL, null=True, related_name="+", help_text="Null once it is erased."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="one_claim_per_clip", fields=["study", "uid"])]


class Voice(models.Model):
    """A researcher's reading of some words. It is found by them, so rewording a prompt retires its recording."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="voices")
    key = models.CharField(max_length=32)
    text = models.TextField()
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="voices", help_text="Null for wording.")
    file = models.FileField(max_length=200)
    content_type = models.CharField(max_length=40)
    size = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_voice_per_text", fields=["study", "key"])]
