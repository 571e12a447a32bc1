"""The pass mark on the practice: who has reached it, who has a try left, and who waits for a researcher."""

from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from pydantic import Field

from annotation import audit
from annotation.design.parts import Design
from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.gold import Trial
from annotation.models.people import Participant
from annotation.models.ranking import Lease
from annotation.models.studies import Study
from annotation.records.delivery import Delivery
from annotation.records.kinds import named, record_kind
from annotation.records.shapes import Number, Record, Short, parse
from mtbias.errors import UserError

TRIES = 2
"""The client's trial.js has the same."""


class Gate(StrEnum):
    IN = "in"
    DUE = "due"
    WAITS = "waits"


class Standing(NamedTuple):
    gate: Gate
    tries: list[dict[str, int]]
    passed: bool
    let_in: bool


class PracticeRecord(Record):
    version: Number
    mark: Number
    answers: Annotated[list[Short], Field(min_length=1, max_length=1000)]


def mark_in(study: Study, design: Design) -> int:
    """0 with none. A later version may have fewer practice items than the mark."""
    return min(study.pass_mark or 0, len(design.practice))


def standings(study: Study, people: QuerySet[Participant]) -> dict[int, Standing]:
    """By participant. Whoever was at work before they had failed twice goes on."""
    mark = study.pass_mark and mark_in(study, study.design)
    at_work = Exists(Answer.objects.filter(participant=OuterRef("pk")))
    found = {}
    for pk, tries, let_in, working in people.values_list("pk", "trial__tries", "trial__let_in", at_work):
        tries = tries or []
        # A mark that was raised takes nothing away, and one that was lowered counts at once.
        passed = any(one["right"] >= min(one["mark"], study.pass_mark or one["mark"]) for one in tries)
        if passed or let_in or not mark:
            gate = Gate.IN
        else:
            gate = Gate.WAITS if len(tries) >= TRIES else Gate.IN if working else Gate.DUE
        found[pk] = Standing(gate, tries, passed, bool(let_in))
    return found


def waiting_in(study: Study) -> dict[int, Standing]:
    """By participant, those who wait to be let in."""
    tried = standings(study, study.participants.filter(trial__isnull=False)) if study.pass_mark else {}
    return {pk: standing for pk, standing in tried.items() if standing.gate == Gate.WAITS}


def standing_of(study: Study, participant: Participant) -> Standing:
    return standings(study, Participant.objects.filter(pk=participant.pk))[participant.pk]


def gate_of(study: Study, participant: Participant) -> Gate:
    """It costs a study with no pass mark no query."""
    return standing_of(study, participant).gate if study.pass_mark else Gate.IN


@record_kind("practice")
def take_try(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record, participant = parse(PracticeRecord, content), named(participant)
    practice = delivery.design(record.version).practice
    if len(record.answers) != len(practice):
        raise UserError("The practice of version {number} has {n} item(s).", number=record.version, n=len(practice))
    before = standing_of(delivery.study, participant)
    # A second phone that had no signal may not have known that the matter was closed.
    if before.passed or len(before.tries) >= TRIES or (not before.tries and participant.answers.exists()):
        return
    right = sum(given == one.answer for given, one in zip(record.answers, practice, strict=True))
    tries = [*before.tries, {"right": right, "of": len(practice), "mark": min(record.mark, len(practice))}]
    Trial.objects.update_or_create(participant=participant, defaults={"tries": tries})
    _free_items_if_waiting(delivery.study, participant)


@transaction.atomic
def set_let_in(*, participant: Participant, let_in: bool, by: User | None) -> None:
    """Let someone work whatever their practice came to, or take that back. Their phone hears at its next sync."""
    # Locked, as a sync and a withdrawal lock them.
    participant = Participant.objects.select_for_update(no_key=True).get(pk=participant.pk)
    study = participant.study
    if participant.withdrawn_at:
        raise UserError("{code} has withdrawn.", code=participant.code)
    if standing_of(study, participant).let_in == let_in:
        return
    Trial.objects.update_or_create(participant=participant, defaults={"let_in": let_in})
    _free_items_if_waiting(study, participant)
    action = "participant.let_in" if let_in else "participant.let_in_undone"
    audit.record(by=by, action=action, study=study, subject=participant.code)


def keep_at_work(*, study: Study, before: dict[int, Standing], by: User | None) -> None:
    """After the mark has changed: whoever an easier one, or none, had let begin is not stopped."""
    for person in study.participants.filter(trial__isnull=False, answers__isnull=False).distinct():
        if person.pk in before and before[person.pk].gate == Gate.IN and gate_of(study, person) == Gate.WAITS:
            set_let_in(participant=person, let_in=True, by=by)


def _free_items_if_waiting(study: Study, participant: Participant) -> None:
    if gate_of(study, participant) == Gate.WAITS:
        Lease.objects.filter(participant=participant).update(expires_at=timezone.now())
