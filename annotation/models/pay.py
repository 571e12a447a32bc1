"""The ledger. Its rows refer to nothing but their study, since what is owed outlives answers, items and backups."""

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Study


def new_key() -> str:
    """Random, so that a restore never gives one out again, and a phone cannot guess one."""
    return secrets.token_hex(4)


class Scope(models.TextChoices):
    STUDY = "study", _("The study")
    FIELD = "field", _("Field sessions")
    SESSION = "session", _("One session")
    EARLIER = "earlier", _("Work from before any rate")


class Rate(models.Model):
    """A change of rate is a new row. Only a correction, which prices past work again, alters one."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="rates")
    key = models.CharField(max_length=8, default=new_key, help_text="By which records and credits name it.")
    scope = models.CharField(max_length=8, choices=Scope)
    currency = models.CharField(max_length=12)
    for_attending = models.DecimalField(max_digits=9, decimal_places=2)
    for_answer = models.DecimalField(max_digits=9, decimal_places=2)
    for_recording = models.DecimalField(max_digits=9, decimal_places=2)
    since = models.DateTimeField(default=timezone.now)
    corrections = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_rate_per_key", fields=["study", "key"])]


class KeptRate(models.Model):
    """A field session that does not follow the study's rates: it has begun, or was given its own."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="kept_rates")
    session_key = models.CharField(max_length=64)
    rate = models.CharField(max_length=8, blank=True, help_text="Empty if it began before any rate was set.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_rate_per_session", fields=["study", "session_key"])]


class Credit(models.Model):
    """One piece of one person's work. It holds nothing that they said."""

    ATTENDING = "attending"

    study = models.ForeignKey(Study, models.CASCADE, related_name="credits", db_index=False)
    person = models.CharField(max_length=64, help_text="Their uid.")
    task = models.CharField(max_length=72, help_text="An item's number or an example's id; blinded by withdrawal.")
    rate = models.CharField(max_length=8, blank=True, help_text="Empty for the session's, or if there was none.")
    answers = models.PositiveIntegerField(default=0, help_text="0 once it is taken back; a total in a closed account.")
    recordings = models.PositiveIntegerField(default=0)
    record = models.CharField(max_length=64, blank=True, help_text="The id of the record that it rests on.")
    seq = models.BigIntegerField(default=0, help_text="That record's place on its phone.")
    claimed = models.BooleanField(default=False, help_text="On a phone's word: no answer was stored.")
    changes = models.PositiveIntegerField(default=0, help_text="Tells which of two copies is the later.")

    class Meta:
        constraints = [models.UniqueConstraint(name="paid_once", fields=["study", "person", "task"])]


class Account(models.Model):
    """Someone who was paid, has withdrawn, or was lost in a restore."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="accounts", db_index=False)
    person = models.CharField(max_length=64, help_text="Their uid.")
    code = models.CharField(max_length=150)
    session_key = models.CharField(max_length=64, blank=True)
    left_at = models.DateTimeField(null=True)
    closed = models.BooleanField(default=False, help_text="Its credits are totals, and no more work is taken.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_account_per_person", fields=["study", "person"])]


class Payment(models.Model):
    """A researcher's word that money was handed over."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="payments")
    key = models.CharField(max_length=8, default=new_key, help_text="Shared by the payments of one payday.")
    amount = models.DecimalField(max_digits=16, decimal_places=2)
    at = models.DateTimeField(default=timezone.now)
    reversed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_payment_per_key", fields=["account", "key"])]


class GoneItem(models.Model):
    """An item that was deleted while a phone with no signal may have had it. An answer to it is still paid."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="gone_items", db_index=False)
    item = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="gone_once", fields=["study", "item"])]
