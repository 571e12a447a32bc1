"""Taking a sheet out again: its answers, consents, held rows and people go, unless another sheet has them too."""

import json
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.database import in_chunks
from annotation.models.accounts import User
from annotation.models.answers import Answer, Entry, HeldRecord
from annotation.models.items import Origin
from annotation.models.people import Consent, Participant
from annotation.models.sheets import AnswerSheet, SheetRecord
from annotation.models.studies import Study
from annotation.pay.credits import uncredit
from annotation.records.consent import settle_consent
from annotation.records.counting import recount
from annotation.records.receiving import receive
from annotation.takeout.kinds import Addition, addition

Guard = Callable[[QuerySet[Answer]], None]
_GUARDS: list[Guard] = []


def guards_answers(guard: Guard) -> Guard:
    """Register a check that raises `UserError` while something made from these answers still needs them."""
    _GUARDS.append(guard)
    return guard


@addition
class AnswerSheets(Addition[AnswerSheet]):
    name = "answer-sheet"
    label = _("Answer sheet")
    page = "import-answers"

    def all(self, study: Study) -> QuerySet[AnswerSheet]:
        return study.answer_sheets.all()

    def describe(self, thing: AnswerSheet) -> str:
        return thing.name

    def also(self, thing: AnswerSheet) -> dict[Any, int]:
        return {
            _("Answers"): _answers(thing).count(),
            _("Consents"): _consents(thing).count(),
            _("Consents that said no to publishing"): _consents(thing).filter(publish=False).count(),
            _("Held records"): _held(thing).count(),
        }

    def check(self, thing: AnswerSheet) -> None:
        for guard in _GUARDS:
            guard(_answers(thing))

    def remove(self, thing: AnswerSheet, by: User | None) -> None:
        study, answers, consents = thing.study, _answers(thing), _consents(thing)
        items, consenting = (
            set(answers.values_list("item", flat=True)),
            set(consents.values_list("participant", flat=True)),
        )
        people = consenting | set(answers.values_list("participant", flat=True))
        credited = list(answers.values_list("participant", "item", "record_id"))
        # Rows of other sheets that were held only because this one came first.
        behind = study.held_records.filter(resolution="", record_id__in=_only_its(thing, "record_id"))
        behind = behind.filter(digest__in=_of_others(thing).values("held")).exclude(
            record_id__in=consents.values("record_id")
        )
        waiting = list(behind.order_by("pk"))
        for rows in (
            answers,
            consents,
            _held(thing),
            Entry.objects.filter(study=study, kind="consent", record_id__in=_only_its(thing, "record_id")),
        ):
            rows.delete()
        thing.delete()
        recount(study=study, item_ids=items)
        uncredit(study, credited)
        for held in waiting:
            _admit(held)
        for chunk in in_chunks(sorted(people)):
            for person in study.participants.filter(pk__in=chunk):
                if person.pk in consenting:
                    settle_consent(person)
                if _left_no_trace(person):
                    person.delete()


def _of_others(sheet: AnswerSheet) -> QuerySet[SheetRecord]:
    return SheetRecord.objects.filter(sheet__study=sheet.study_id).exclude(sheet=sheet)


def _only_its(sheet: AnswerSheet, column: str) -> QuerySet[SheetRecord, Any]:
    return sheet.records.exclude(**{f"{column}__in": _of_others(sheet).values(column)}).values(column)


def _answers(sheet: AnswerSheet) -> QuerySet[Answer]:
    return sheet.study.answers.filter(record_id__in=_only_its(sheet, "record_id"))


def _consents(sheet: AnswerSheet) -> QuerySet[Consent]:
    return Consent.objects.filter(participant__study=sheet.study_id, record_id__in=_only_its(sheet, "record_id"))


def _held(sheet: AnswerSheet) -> QuerySet[HeldRecord]:
    return sheet.study.held_records.filter(digest__in=_only_its(sheet, "held"))


def _admit(held: HeldRecord) -> None:
    study = held.study
    if not study.answers.filter(record_id=held.record_id).exists():
        session_key = study.participants.filter(uid=held.person).values_list("session_key", flat=True).first()
        if receive(study=study, records=[json.loads(held.payload)], via=held.via, session_key=session_key or "").stored:
            SheetRecord.objects.filter(sheet__study=study, held=held.digest).update(record_id=held.record_id)
            held.delete()


def _left_no_trace(person: Participant) -> bool:
    """Someone in a release stays, so that their withdrawal can still recall it."""
    traces = (
        *(person.answers, person.consents, person.phones, person.releases),
        Entry.objects.filter(participant=person).exclude(record_id=f"{person.uid}:person"),
        Origin.objects.filter(contributor=person),
        person.study.held_records.filter(person=person.uid),
    )
    return not (person.withdrawn_at or any(rows.exists() for rows in traces))
