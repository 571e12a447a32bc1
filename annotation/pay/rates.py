"""What work is paid. A change applies from then on; a correction prices again what was done at a wrong rate."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Self

from django.db import transaction
from django.db.models import F

from annotation import audit
from annotation.models.accounts import User
from annotation.models.pay import KeptRate, Rate, Scope
from annotation.models.studies import Study, lock_study
from annotation.pay.money import ZERO, figure, read_amount
from annotation.pay.sessions import FIELD
from mtbias.errors import UserError
from mtbias.messages import Message

AMOUNTS = ("for_attending", "for_answer", "for_recording")
_LARGEST = 9_999_999


@dataclass(frozen=True)
class Rates:
    currency: str = "৳"
    for_attending: Decimal = ZERO
    for_answer: Decimal = ZERO
    for_recording: Decimal = ZERO

    @classmethod
    def of(cls, rate: Rate | None) -> Self:
        return cls(rate.currency, rate.for_attending, rate.for_answer, rate.for_recording) if rate else cls()

    def but(self, **changes: object) -> Self:
        """With these changed, as typed, except those that are None."""
        given = {name: value for name, value in changes.items() if value is not None}
        amounts = {name: read_amount(given.get(name, getattr(self, name))) for name in AMOUNTS}
        currency = str(given.get("currency", self.currency)).strip()
        if not (0 < len(currency) <= 12 and currency.isprintable()):
            raise UserError(Message("A currency is a sign or a short name, such as ৳ or INR, of up to 12 letters."))
        if max(amounts.values()) > _LARGEST:
            raise UserError("A rate can be {most:,} at most.", most=_LARGEST)
        return replace(self, currency=currency, **amounts)

    def stored(self) -> dict[str, str]:
        return {"currency": self.currency} | {name: figure(getattr(self, name)) for name in AMOUNTS}


class Tariff:
    """All of a study's rates as they stand, and which of them applies to what."""

    def __init__(self, study: Study) -> None:
        self.study = study
        found = Rate.objects.raw("SELECT * FROM annotation_rate WHERE study_id = %s ORDER BY id", [study.pk])
        self.rates = {rate.key: rate for rate in found}

    @cached_property
    def kept(self) -> dict[str, str]:
        return dict(self.study.kept_rates.values_list("session_key", "rate"))

    @property
    def pays(self) -> bool:
        return any(getattr(rate, name) for rate in self.rates.values() for name in AMOUNTS)

    def latest(self, scope: Scope, at: datetime | None = None) -> Rate | None:
        rates = reversed(self.rates.values())
        return next((one for one in rates if one.scope == scope and (at is None or one.since <= at)), None)

    @property
    def for_new_sessions(self) -> Rate | None:
        return self.latest(Scope.FIELD) or self.latest(Scope.STUDY)

    def of_session(self, session_key: str) -> Rate | None:
        if session_key not in self.kept:
            return self.for_new_sessions
        return self.rates.get(self.kept[session_key]) or self.latest(Scope.EARLIER)

    def key_for(self, named: object, session_key: str, received: datetime | None = None) -> str:
        """What a credit keeps: the rate that its record names, if that is one of the study's own for such a person."""
        rate = self.rates.get(named) if isinstance(named, str) else None
        if rate and (rate.scope == Scope.STUDY or (session_key and rate.scope == Scope.FIELD)):
            return rate.key
        rate = None if session_key else self.latest(Scope.STUDY, received)
        return rate.key if rate else ""

    def price(self, key: str, session_key: str) -> Rate | None:
        """The rate of a credit. None for work from before any rate."""
        usual = self.of_session(session_key) if session_key else self.latest(Scope.EARLIER)
        return usual if usual and usual.scope == Scope.SESSION else self.rates.get(key, usual)


@transaction.atomic
def change_rates(*, study: Study, rates: Rates, by: User | None, scope: Scope = Scope.STUDY) -> None:
    """From now on: for the study, or for field sessions in place of the study's. One that has begun keeps its own."""
    lock_study(study.pk)
    tariff, rates = Tariff(study), rates.but()
    old = tariff.for_new_sessions if scope == Scope.FIELD else tariff.latest(scope)
    if Rates.of(old) == rates:
        return
    if old and scope == Scope.STUDY and old.currency != rates.currency:
        if study.participants.filter(session_key="", uid__in=study.credits.values("person")).exists():
            raise UserError(
                "Work has been counted in {currency}, and one person's pay cannot be in two currencies. "
                "If it was a mistake, put that rate right.",
                currency=old.currency,
            )
        _rename_currency(study, rates.currency)
    if scope == Scope.FIELD or not tariff.latest(Scope.FIELD):
        # A phone may be in the courtyard already, with no signal, showing people what they are owed.
        begun = set(FIELD.sessions.begun(study)) - tariff.kept.keys()
        KeptRate.objects.bulk_create(
            KeptRate(study=study, session_key=key, rate=old.key if old else "") for key in begun
        )
    study.rates.create(scope=scope, **asdict(rates))
    audit.record(by=by, action="rates.changed", study=study, scope=scope.value, **rates.stored())


def set_rate(*, study: Study, amount: object, by: User | None = None, currency: str | None = None) -> None:
    """The pay for an answer, from now on."""
    revise_rates(study=study, changes={"for_answer": amount, "currency": currency}, by=by)


@transaction.atomic
def correct_rate(*, study: Study, key: str, rates: Rates, by: User | None) -> None:
    """For a rate that was mistyped: all that was earned at it is priced again."""
    lock_study(study.pk)
    if not (rate := study.rates.filter(key=key).first()):
        raise UserError("This study has no rate “{key}”.", key=key)
    old, rates = Rates.of(rate), rates.but()
    if old == rates:
        return
    if rate.scope in (Scope.STUDY, Scope.EARLIER):
        _rename_currency(study, rates.currency)
    study.rates.filter(key=key).update(**asdict(rates), corrections=F("corrections") + 1)
    audit.record(by=by, action="rates.corrected", study=study, subject=key, **rates.stored(), was=old.stored())


def _rename_currency(study: Study, currency: str) -> None:
    """Whoever works remotely has one balance, across all of these rates."""
    others = study.rates.filter(scope__in=[Scope.STUDY, Scope.EARLIER]).exclude(currency=currency)
    others.update(currency=currency, corrections=F("corrections") + 1)


@transaction.atomic
def pay_earlier_work(*, study: Study, rates: Rates, by: User | None) -> None:
    """Price what was done before any rate was set."""
    lock_study(study.pk)
    tariff = Tariff(study)
    if not (usual := tariff.latest(Scope.STUDY) or tariff.latest(Scope.FIELD)):
        raise UserError(Message("Set the study's rate first."))
    rates = rates.but(currency=usual.currency)
    if earlier := tariff.latest(Scope.EARLIER):
        correct_rate(study=study, key=earlier.key, rates=rates, by=by)
    else:
        rate = study.rates.create(scope=Scope.EARLIER, **asdict(rates))
        audit.record(by=by, action="rates.corrected", study=study, subject=rate.key, **rates.stored())


def revise_rates(
    *, study: Study, changes: Mapping[str, object], by: User | None, corrects: str | None = None, earlier: bool = False
) -> None:
    """Change some amounts: for work from before any rate, in the rate with this key, or else from now on."""
    tariff = Tariff(study)
    if earlier:
        pay_earlier_work(study=study, rates=Rates.of(tariff.latest(Scope.EARLIER)).but(**changes), by=by)
    elif corrects:
        correct_rate(study=study, key=corrects, rates=Rates.of(tariff.rates.get(corrects)).but(**changes), by=by)
    else:
        change_rates(study=study, rates=Rates.of(tariff.latest(Scope.STUDY)).but(**changes), by=by)


@transaction.atomic
def change_session_rates(*, study: Study, session_key: str, rates: Rates, by: User | None) -> None:
    """For a session whose rates were wrong, or are not the usual ones. It applies to those who have come, too."""
    lock_study(study.pk)
    old, rates = Tariff(study).of_session(session_key), rates.but()
    if old and old.scope == Scope.SESSION:
        study.rates.filter(pk=old.pk).update(**asdict(rates), corrections=F("corrections") + 1)
    else:
        rate = study.rates.create(scope=Scope.SESSION, **asdict(rates))
        study.kept_rates.update_or_create(session_key=session_key, defaults={"rate": rate.key})
    session = FIELD.sessions.by_key(study)[session_key]
    audit.record(by=by, action="rates.changed", study=study, subject=session, **rates.stored())
