"""Answers, which are only ever added, and the records that came with them."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.fields import MessageField
from annotation.models.items import Item
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study


class Outcome(models.TextChoices):
    ANSWERED = "answered", _("Answered")
    SKIPPED = "skipped", _("Skipped")
    UNCLEAR = "unclear", _("Not understood")
    RETRACTED = "retracted", _("Taken back")


class How(models.TextChoices):
    ALONE = "alone", _("Alone")
    READ_ALOUD = "read_aloud", _("Read aloud")
    ENTERED = "entered", _("Entered for them")
    GROUP = "group", _("By the group")


class Answer(models.Model):
    study = models.ForeignKey(Study, models.PROTECT, related_name="answers")
    record_id = models.CharField(max_length=64)
    digest = models.CharField(max_length=32, help_text="Tells a resend from other content under the same id.")
    item = models.ForeignKey(Item, models.PROTECT, related_name="answers")
    participant = models.ForeignKey(Participant, models.PROTECT, related_name="answers", db_index=False)
    version = models.PositiveIntegerField(help_text="The questionnaire that it answers.")
    status = models.CharField(max_length=10, choices=Outcome, default=Outcome.ANSWERED)
    values = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0, help_text="Which of the item's texts it was given to.")
    supersedes = models.CharField(max_length=64, blank=True)
    may_move = models.BooleanField(default=False, help_text="Its sender may supersede another person's answer.")
    how = models.CharField(max_length=10, choices=How, default=How.ALONE)
    via = models.CharField(max_length=12, help_text="sync, bundle, form, file, odk, label-studio...")
    session_key = models.CharField(max_length=64, blank=True)
    marks = models.CharField(max_length=60, blank=True, help_text="Any of: late, old-version, closed, clock.")
    seq = models.BigIntegerField(null=True, help_text="The phone's own counter, which orders its answers.")
    phone_time = models.BigIntegerField(null=True, help_text="Milliseconds since 1970; it decides nothing.")
    duration = models.PositiveIntegerField(null=True, help_text="Milliseconds on screen.")
    received_at = models.DateTimeField(default=timezone.now)

    # Derived by annotation.records.counting.
    current = models.BooleanField(default=True, help_text="The response that stands for this person and item.")
    counted = models.BooleanField(default=True, help_text="Current, answered, one person's own, and not left out.")
    fresh = models.BooleanField(default=True, help_text="Current, and given to today's first question and text.")
    first = models.TextField(blank=True, help_text="Its vote on today's first question.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_answer_per_id", fields=["study", "record_id"])]
        indexes = [
            models.Index(name="answer_by_person", fields=["participant", "item"]),
            # Lets a crowded item's votes be counted without reading its answers.
            models.Index(name="answer_votes", fields=["item", "fresh", "counted", "first", "participant"]),
            models.Index(name="answer_corrections", fields=["item"], condition=models.Q(supersedes__gt="")),
        ]


class Entry(models.Model):
    """The id of a record that is no answer, or of an erased one, so that a resend changes nothing."""

    ERASED = "erased"

    study = models.ForeignKey(Study, models.CASCADE, related_name="+", db_index=False)
    record_id = models.CharField(max_length=64)
    kind = models.CharField(max_length=30)
    digest = models.CharField(max_length=32, blank=True)
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry_per_id", fields=["study", "record_id"])]


class HeldRecord(models.Model):
    """A record that could not be accepted, kept whole for a researcher."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="held_records")
    record_id = models.CharField(max_length=64, blank=True)
    person = models.CharField(max_length=64, blank=True, db_index=True, help_text="The uid that it names.")
    digest = models.CharField(max_length=32)
    payload = models.TextField(help_text="JSON in ASCII, so that any content can be stored.")
    reason = MessageField()
    via = models.CharField(max_length=12)
    phone = models.ForeignKey(Phone, models.SET_NULL, null=True, related_name="+")
    received_at = models.DateTimeField(default=timezone.now)
    resolution = models.CharField(max_length=12, blank=True, help_text="Empty until accepted or dismissed.")
    resolved_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    resolved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="held_once", fields=["study", "digest"])]
