"""What participants are paid. A session follows the study's rates until it has begun, and then keeps its own."""

from dataclasses import asdict, dataclass
from decimal import Decimal

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotation import audit
from annotation.models.accounts import User
from annotation.models.studies import Study
from fieldstudy.fieldwork.models.sessions import FieldSession, FieldStudy, attendees


@dataclass(frozen=True)
class Rates:
    currency: str
    for_attending: Decimal
    for_answer: Decimal
    for_recording: Decimal

    def stored(self) -> dict[str, str]:
        return {name: str(value) for name, value in asdict(self).items()}

    def for_phones(self) -> dict[str, str | float]:
        amounts = {"attending": self.for_attending, "answer": self.for_answer, "recording": self.for_recording}
        return {"currency": self.currency, **{name: float(amount) for name, amount in amounts.items()}}


def study_rates(study: Study) -> Rates:
    usual = FieldStudy.of(study)
    return Rates(usual.currency, *map(Decimal, (usual.for_attending, usual.for_answer, usual.for_recording)))


def rates_of(session: FieldSession) -> Rates:
    # Read afresh, since a change of the study's rates writes to its sessions.
    kept = FieldSession.objects.values_list("kept_rates", flat=True).get(pk=session.pk)
    if not kept:
        return study_rates(session.study)
    return Rates(kept["currency"], *(Decimal(kept[name]) for name in ("for_attending", "for_answer", "for_recording")))


@transaction.atomic
def change_rates(*, study: Study, rates: Rates, by: User | None) -> list[FieldSession]:
    """Set the rates of the sessions to come. Returns those that keep others."""
    FieldStudy.objects.select_for_update().get(pk=FieldStudy.of(study).pk)
    if (old := study_rates(study)) != rates:
        # A phone may be in the courtyard already, with no signal, showing people what they are owed.
        begun = Q(key__in=attendees(study).values("session_key"))
        begun |= Q(date__lte=timezone.localdate(), phones__isnull=False)
        study.field_sessions.filter(begun, kept_rates__isnull=True).update(kept_rates=old.stored())
        FieldStudy.objects.filter(study=study).update(**asdict(rates))
        audit.record(by=by, action="rates.changed", study=study, **rates.stored())
    keeping = study.field_sessions.filter(kept_rates__isnull=False).order_by("number")
    return [session for session in keeping if rates_of(session) != rates]


@transaction.atomic
def change_session_rates(*, session: FieldSession, rates: Rates, by: User | None) -> None:
    """For a session whose rates were wrong, or are not the usual ones."""
    FieldSession.objects.filter(pk=session.pk).update(kept_rates=rates.stored())
    audit.record(by=by, action="rates.changed", study=session.study, subject=session, **rates.stored())
