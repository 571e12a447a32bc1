"""Field sessions, and the phones that go to them."""

import hashlib
import hmac
import json
import math
import secrets
from datetime import datetime, time, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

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

    @classmethod
    def of(cls, study: Study) -> "FieldStudy":
        # Worked out, so that a backup made before the first session can still open that session's bundles.
        key = salted_hmac("bundles", f"{study.seed}:{int(study.created_at.timestamp())}", algorithm="sha256")
        return cls.objects.get_or_create(study=study, defaults={"bundle_key": key.hexdigest()})[0]

    def secrets_of(self, number: int) -> dict[str, str]:
        """What a session's phones and cards depend on. They can be worked out again if a restore loses the session."""
        return {
            name: hmac.digest(self.bundle_key.encode(), f"{name}:{number}".encode(), "sha256").hex()[:32]
            for name in ("key", "salt", "card_key")
        }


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
    with_latin = models.BooleanField(_("Include text in Latin letters"), default=False)
    with_obscene = models.BooleanField(_("Include obscene text"), default=False)
    steps = models.JSONField(default=list, help_text="The run sheet.")
    shared_items = models.JSONField(default=list)
    stand_in = models.BooleanField(default=False, help_text="For one that a restore lost: its plan is unknown.")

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

    def pack_size(self, people: int) -> int:
        """How many items of its own a phone needs for so many people."""
        own = self.items_each - self.shared_count
        return max(own, math.ceil(people * own / self.overlap))

    def plan_tag(self, *, on_paper: bool = False) -> str:
        """Changes with whatever in the plan a phone, or a paper pack, keeps."""
        kept = [self.items_each, self.overlap, self.shared_count, self.with_latin, self.with_obscene]
        kept += [] if on_paper else [self.people_per_phone]
        written = json.dumps([kept, [] if on_paper else self.steps], sort_keys=True)
        return hashlib.blake2b(written.encode(), digest_size=8).hexdigest()

    @property
    def participants(self) -> models.QuerySet[Participant]:
        return attendees(self.study).filter(session_key=self.key)

    @property
    def withdrawn_codes(self) -> set[str]:
        """Of cards that must not be given out, since whatever came with them would be dropped."""
        gone = self.study.participants.filter(session_key=self.key).exclude(withdrawn_at=None)
        return set(gone.values_list("code", flat=True))


class VoidCard(models.Model):
    """A card that was withdrawn with no sign that anyone ever held it."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="void_card")


def attendees(study: Study) -> models.QuerySet[Participant]:
    """Who came to its field sessions. Each phone's code 00 stands for the whole group, and is nobody."""
    return study.participants.filter(void_card=None).exclude(session_key="").exclude(code__endswith="-00")


class FieldPhone(models.Model):
    """An enrolled phone and its pack. Slot 0 is no real phone: it holds the pack for paper sheets, ODK and Kobo."""

    session = models.ForeignKey(FieldSession, models.CASCADE, related_name="phones")
    phone = models.OneToOneField(Phone, models.CASCADE, related_name="+")
    slot = models.PositiveSmallIntegerField(help_text="The second part of the codes that it gives. Never reused.")
    public_key = models.CharField(max_length=64, db_index=True, help_text="Proves its bundles. In hex.")
    items = models.JSONField(default=list, help_text="Its pack, in serving order.")
    people = models.PositiveSmallIntegerField(default=0, help_text="How many its pack was sized for.")
    checks = models.JSONField(default=dict, help_text="Its latest ready-for-offline check.")
    plan_tag = models.CharField(max_length=16, blank=True, help_text="Of the plan that it has; empty if unknown.")
    rates = models.JSONField(default=dict, help_text="As it was last told them.")
    stand_in = models.BooleanField(default=False, help_text="Known only by a bundle, since a restore lost it.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_phone_per_slot", fields=["session", "slot"])]

    @property
    def ready(self) -> bool:
        return bool(self.checks) and all(self.checks.values())

    @property
    def failed_checks(self) -> list[str]:
        return [str(CHECKS.get(name, name)) for name, passed in self.checks.items() if not passed]
