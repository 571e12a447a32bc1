"""Field sessions' part in the ledger, which is `annotation.pay`."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation.models.pay import Scope
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study
from annotation.pay import sheet
from annotation.pay.ledger import Line, ledger
from annotation.pay.rates import Rates, Tariff
from annotation.pay.sessions import Session, Sessions
from fieldstudy.fieldwork.models.returns import Removal
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldSession, attendees


@dataclass(kw_only=True)
class Earning(Line):
    session: FieldSession


class FieldSessions(Sessions):
    def by_key(self, study: Study) -> dict[str, Session]:
        return {one.key: Session(one.number, one.place, one.date) for one in study.field_sessions.order_by("number")}

    def begun(self, study: Study) -> list[str]:
        begun = Q(key__in=attendees(study).values("session_key"))
        begun |= Q(date__lte=timezone.localdate(), phones__isnull=False)
        return list(study.field_sessions.filter(begun).values_list("key", flat=True))

    def attendees(self, study: Study) -> QuerySet[Participant]:
        return attendees(study)

    def rates_for(self, phone: Phone) -> dict[str, Any]:
        if not (holder := FieldPhone.objects.filter(phone=phone).select_related("session__study").first()):
            return {}
        if (rates := rates_for_phones(holder.session)) != holder.rates:
            FieldPhone.objects.filter(pk=holder.pk).update(rates=rates)
        return rates

    def removed(self, study: Study, record_ids: Collection[str]) -> set[str]:
        removals = Removal.objects.filter(session__study=study, record_id__in=record_ids)
        return set(removals.values_list("record_id", flat=True))


def rates_of(session: FieldSession) -> Rates:
    return Rates.of(Tariff(session.study).of_session(session.key))


def rates_for_phones(session: FieldSession) -> dict[str, Any]:
    """With the `key` that its records name, or `own` if the session's rates apply whatever they name."""
    rate = Tariff(session.study).of_session(session.key)
    rates = Rates.of(rate)
    amounts = {"attending": rates.for_attending, "answer": rates.for_answer, "recording": rates.for_recording}
    named = {} if rate is None else {"own": True} if rate.scope == Scope.SESSION else {"key": rate.key}
    return {"currency": rates.currency, **{name: float(amount) for name, amount in amounts.items()}, **named}


def earnings_of(session: FieldSession) -> list[Earning]:
    """Everyone who came is paid for attending. Nobody's pay depends on what they said, or on the review of it."""
    people = session.study.participants.filter(session_key=session.key).values_list("uid", flat=True)
    lost = session.study.accounts.filter(session_key=session.key).values_list("person", flat=True)
    return [Earning(**vars(line), session=session) for line in ledger(session.study, only={*people, *lost})]


def earnings_sheet(*, study: Study, sessions: list[FieldSession]) -> bytes:
    """The sheet that a facilitator takes to the courtyard."""
    lines = [line for session in sessions for line in earnings_of(session)]
    return sheet.earnings_sheet(study=study, lines=lines, role=None, columns=sheet.BY_SESSION)
