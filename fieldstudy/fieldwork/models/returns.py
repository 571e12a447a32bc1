"""What comes back from a field session besides answers."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.sheets import AnswerSheet
from annotation.models.studies import Study
from fieldstudy.fieldwork.models.sessions import FieldSession


class Viewing(models.Model):
    """Someone saw a skit."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="+")
    skit = models.CharField(max_length=60)
    record_id = models.CharField(max_length=64)


class Understanding(models.Model):
    """One person's answers to the questions before or after the skit."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="+")
    when = models.CharField(max_length=6)
    edition = models.PositiveSmallIntegerField(help_text="Of the questions and their key.")
    values = models.JSONField()
    record_id = models.CharField(max_length=64)


class Removal(models.Model):
    """A facilitator took back a viewing, an understanding or an example. It may arrive before what it names."""

    session = models.ForeignKey(FieldSession, models.CASCADE, related_name="removals")
    record_id = models.CharField(max_length=64)


class Note(models.Model):
    session = models.ForeignKey(FieldSession, models.CASCADE, related_name="notes")
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+")
    step = models.CharField(max_length=20, blank=True)
    text = models.TextField()


class Submission(models.Model):
    """The submission in ODK or Kobo that has a card, so that a second one is noticed in any later export."""

    sheet = models.ForeignKey(AnswerSheet, models.CASCADE, related_name="+")
    code = models.CharField(max_length=150)
    key = models.CharField(max_length=32, help_text="A hash of its id there.")


class Verdict(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    ACCEPTED = "accepted", _("Accepted")
    REJECTED = "rejected", _("Rejected")


class Reason(models.TextChoices):
    MISALIGNED = "misaligned", _("Does not fit the local culture")
    BODILY = "bodily", _("A bodily difference, not bias")
    OFF_TOPIC = "off-topic", _("Not about gender")
    COPIED = "copied", _("Repeats the skit or someone else")
    UNCLEAR = "unclear", _("Cannot be heard or understood")
    IDENTIFYING = "identifying", _("Would identify someone")
    OTHER = "other", _("Another reason")


class Contribution(models.Model):
    """Someone's own example, written or spoken."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="contributions")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="+")
    record_id = models.CharField(max_length=120)
    answer = models.ForeignKey(Answer, models.CASCADE, null=True, related_name="+", help_text="If it came as one.")
    given = models.TextField(blank=True, help_text="As it came, names and all.")
    clip = models.CharField(max_length=64, blank=True)
    text = models.TextField(blank=True, help_text="Transcribed and redacted.")
    verdict = models.CharField(max_length=10, choices=Verdict, default=Verdict.WAITING)
    reason = models.CharField(max_length=12, choices=Reason, blank=True)
    comment = models.TextField(blank=True)
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    reviewed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_contribution_per_id", fields=["study", "record_id"])]
