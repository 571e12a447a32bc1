"""Participants, who are pseudonyms; the phones that speak for them; and what they agreed to."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Study


class Phone(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="phones")
    token_hash = models.CharField(max_length=64, unique=True)
    session_key = models.CharField(max_length=64, blank=True, help_text="Set on a phone enrolled in a field session.")
    revoked = models.BooleanField(default=False, help_text="What it sends is held, and it gets no more items.")
    stray = models.BooleanField(default=False, help_text="Lost in a restore, and revoked only until it is checked.")
    joined_at = models.DateTimeField(default=timezone.now)
    synced_at = models.DateTimeField(null=True)


class ItemsStamp(models.Model):
    """Changes whenever an item that phones may hold does."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    stamp = models.CharField(max_length=16)


class Kind(models.TextChoices):
    PHONE = "phone", _("On a phone")
    FIELD = "field", _("At a field session")
    IMPORTED = "imported", _("From a file")
    LABEL_STUDIO = "label-studio", _("In Label Studio")
    SIMULATED = "simulated", _("Simulated")
    LISTED = "listed", _("Has not begun")
    """On the roster, and yet to agree to take part."""


class People(models.QuerySet["Participant"]):
    def begun(self) -> "People":
        """Without those on the roster who have yet to agree, and so are nobody's participants."""
        return self.exclude(kind=Kind.LISTED)


class Participant(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    uid = models.CharField(max_length=64, help_text="Made by the phone, so that a person can start offline.")
    code = models.CharField(max_length=150, help_text="The pseudonym that researchers see.")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.PHONE)
    phones = models.ManyToManyField(Phone, related_name="participants")
    session_key = models.CharField(max_length=64, blank=True, db_index=True)
    language = models.CharField(max_length=12, blank=True)
    background = models.JSONField(default=dict, help_text="Coarse and optional: what was declined is absent.")
    background_asked = models.BooleanField(default=False, help_text="Even if they declined all of it.")
    # The three are derived from the consents.
    takes_part = models.BooleanField(default=False)
    may_record = models.BooleanField(default=False)
    may_publish = models.BooleanField(default=False)
    excluded = models.BooleanField(default=False, help_text="Left out of labels by a researcher; can be undone.")
    unrecorded = models.JSONField(default=list, help_text="Items that they did, whose answer is held or was lost.")
    joined_at = models.DateTimeField(default=timezone.now)
    synced_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)
    # From the roster. Show them through `records.names`, which knows who may see them.
    label = models.CharField(max_length=150, blank=True, default="")
    group = models.CharField(max_length=150, blank=True, default="")
    listed_as = models.JSONField(null=True, help_text="The label and group as first listed, if they were corrected.")

    objects = People.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_participant_per_uid", fields=["study", "uid"]),
            models.UniqueConstraint(name="one_participant_per_code", fields=["study", "code"]),
        ]

    def __str__(self) -> str:
        return self.code


class Consent(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="consents")
    record_id = models.CharField(max_length=64)
    supersedes = models.TextField(blank=True, help_text="The ids of the consents before it, with spaces between.")
    version = models.PositiveIntegerField(help_text="The questionnaire whose consent text was shown.")
    language = models.CharField(max_length=12, blank=True)
    take_part = models.BooleanField()
    record = models.BooleanField(null=True, help_text="Null where it was not asked, which changes nothing.")
    publish = models.BooleanField(null=True, help_text="Null where it was not asked, which changes nothing.")
    how = models.CharField(max_length=10, default="tap")
    clip = models.CharField(max_length=64, blank=True, help_text="The recording of a consent given by voice.")
    received_at = models.DateTimeField(default=timezone.now)
