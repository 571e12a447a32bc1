"""Field sessions, the phones that go to them, and what comes back besides answers."""

import math
import secrets
from datetime import datetime, time, timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.items import Item
from annotation.models.jobs import Job
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study

LEASE = timedelta(days=14)
CHECKS = {
    "offline": _("does not open with no signal"),
    "persistent": _("its storage may be cleared"),
    "items": _("items are missing"),
    "audio": _("recordings are missing"),
    "microphone": _("no microphone"),
    "space": _("little space"),
}


def new_secret() -> str:
    return secrets.token_hex(16)


def new_bundle_key() -> str:
    """Any 32 random bytes are a Curve25519 secret key."""
    return secrets.token_hex(32)


class FieldStudy(models.Model):
    """What all of a study's field sessions share."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    bundle_key = models.CharField(max_length=64, default=new_bundle_key, help_text="Opens its bundles. In hex.")
    currency = models.CharField(_("Currency"), max_length=12, default="৳")
    for_attending = models.DecimalField(_("For attending"), max_digits=9, decimal_places=2, default=0)
    for_answer = models.DecimalField(_("For each answer"), max_digits=9, decimal_places=2, default=0)
    for_recording = models.DecimalField(_("For each recording"), max_digits=9, decimal_places=2, default=0)

    @classmethod
    def of(cls, study: Study) -> "FieldStudy":
        return cls.objects.get_or_create(study=study)[0]


class FieldSession(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="field_sessions")
    number = models.PositiveIntegerField(help_text="The first part of its participants' codes.")
    key = models.CharField(max_length=64, unique=True, default=new_secret, help_text="Names it in `annotation`.")
    address = models.CharField(max_length=64, unique=True, default=new_secret, help_text="Of its phones' page.")
    ticket = models.CharField(max_length=64, default=new_secret, help_text="Lets a phone enrol.")
    salt = models.CharField(max_length=64, default=new_secret, help_text="Turns a code into a uid; phones have it.")
    card_key = models.CharField(max_length=64, default=new_secret, help_text="Makes the secrets on cards.")
    place = models.CharField(_("Place"), max_length=200)
    date = models.DateField(_("Date"))
    facilitator = models.CharField(_("Facilitator"), max_length=150)
    dialect = models.CharField(_("Dialect"), max_length=100, blank=True)
    people = models.PositiveSmallIntegerField(_("People expected"), default=20)
    phone_count = models.PositiveSmallIntegerField(_("Phones"), default=3)
    items_each = models.PositiveSmallIntegerField(_("Items for each person"), default=20)
    overlap = models.PositiveSmallIntegerField(_("People for each item"), default=3)
    shared_count = models.PositiveSmallIntegerField(_("Items that everyone answers"), default=2)
    steps = models.JSONField(default=list, help_text="The run sheet.")
    shared_items = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_session_per_number", fields=["study", "number"])]

    def __str__(self) -> str:
        return f"{self.number}. {self.place}"

    def get_absolute_url(self) -> str:
        return reverse("field-session", args=[self.study.slug, self.number])

    @property
    def people_per_phone(self) -> int:
        return math.ceil(self.people / self.phone_count)

    @property
    def ends_at(self) -> datetime:
        """When its leases run out, and it enrols no more phones."""
        return datetime.combine(self.date, time.max, timezone.get_default_timezone()) + LEASE

    @property
    def participants(self) -> models.QuerySet[Participant]:
        """Each phone's code 00 stands for the whole group, and is nobody."""
        return self.study.participants.filter(session_key=self.key).exclude(code__endswith="-00")


class FieldPhone(models.Model):
    """An enrolled phone and its pack. Slot 0 is no real phone: it holds the pack for paper sheets, ODK and Kobo."""

    session = models.ForeignKey(FieldSession, models.CASCADE, related_name="phones")
    phone = models.OneToOneField(Phone, models.CASCADE, related_name="+")
    slot = models.PositiveSmallIntegerField(help_text="The second part of the codes that it gives. Never reused.")
    public_key = models.CharField(max_length=64, db_index=True, help_text="Proves its bundles. In hex.")
    items = models.JSONField(default=list, help_text="Its pack, in serving order.")
    people = models.PositiveSmallIntegerField(default=0, help_text="How many its pack was sized for.")
    checks = models.JSONField(default=dict, help_text="Its latest ready-for-offline check.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_phone_per_slot", fields=["session", "slot"])]

    @property
    def ready(self) -> bool:
        return bool(self.checks) and all(self.checks.values())

    @property
    def failed_checks(self) -> list[str]:
        return [str(CHECKS.get(name, name)) for name, passed in self.checks.items() if not passed]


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
    receipt = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    touched_at = models.DateTimeField(default=timezone.now)

    @property
    def path(self) -> Path:
        # In the cache, so that no backup keeps a copy that a withdrawal could not reach.
        return Path(settings.UTHAN_CACHE) / "bundles" / self.uid
