"""Withdrawal: the one thing that erases an answer (rule 9)."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone

from annotation import audit
from annotation.database import in_chunks
from annotation.models.accounts import User
from annotation.models.answers import Answer, Entry
from annotation.models.items import Item, Origin
from annotation.models.people import Participant
from annotation.models.rounds import Round
from annotation.models.studies import Study
from annotation.records.counting import recount
from annotation.records.news import items_changed
from annotation.records.recordings import erase_recordings_by, erase_recordings_of
from annotation.records.shapes import ID_PATTERN


@dataclass
class Withdrawal:
    answers: int = 0
    item_ids: list[int] = field(default_factory=list)
    """Items made from the person's words, and their copies in any study."""
    studies: list[Study] = field(default_factory=list)
    """The person's own, and each other that loses an item or an expert's labels."""
    releases: list[int] = field(default_factory=list)
    """The numbers of the releases that hold something of theirs."""
    release_names: list[str] = field(default_factory=list)
    """The same, as they are known in the person's own study."""


Step = Callable[[Participant, Withdrawal], None]
Copies = Callable[[Study, list[int]], list[int]]
_STEPS: list[Step] = []
_COPIES: list[Copies] = []
ON_MISFILED: list[Callable[[Study, Collection[str], list[tuple[int, int, str]]], None]] = []
"""Called with the ids that `erase_moved` has erased, and the person, item and id of each answer among them."""


def copies_items(find: Copies) -> Copies:
    """Register how to find the items that a feature made from some of a study's, so that they are erased with them."""
    _COPIES.append(find)
    return find


def copies_of(study: Study, item_ids: Iterable[int]) -> list[int]:
    """The items, in any study, that were made from these."""
    latest, found = list(item_ids), []
    # Until nothing is new, since one feature copies what another has made: a tuple is sent to experts.
    met = set(latest)
    while latest := sorted({pk for find in _COPIES for pk in find(study, latest)} - met):
        met.update(latest)
        found += latest
    return found


def on_withdrawal(step: Step) -> Step:
    """Register a feature's own erasing. It runs in the withdrawal's transaction, while the answers are still there."""
    _STEPS.append(step)
    return step


@transaction.atomic
def withdraw(*, participant: Participant, by: User | None) -> Withdrawal:
    """Erase what this person gave, and keep only enough to refuse it if it comes again."""
    # Locked, so that a sync under way cannot slip an answer in behind the erasure.
    participant = Participant.objects.select_for_update(no_key=True).get(pk=participant.pk)
    study = participant.study
    if participant.withdrawn_at:
        return Withdrawal()
    theirs = Origin.objects.filter(contributor=participant)
    # A text that also came from elsewhere is not theirs alone.
    elsewhere = Origin.objects.filter(item__in=theirs.values("item")).exclude(contributor=participant)
    alone = theirs.exclude(item__in=elsewhere.values("item"))
    result = Withdrawal(item_ids=sorted(set(alone.values_list("item", flat=True))))
    result.item_ids += copies_of(study, result.item_ids)
    losing = {study.pk, *Round.objects.filter(experts=study).values_list("study", flat=True)}
    for chunk in in_chunks(result.item_ids):
        losing.update(Item.objects.filter(pk__in=chunk).values_list("study", flat=True))
    result.studies = list(Study.objects.filter(pk__in=losing))
    for step in _STEPS:
        step(participant, result)

    erase_moved(study=study, record_ids=_moved_to(participant))
    erase_recordings_by(participant)
    answered = list(participant.answers.values_list("item", flat=True))
    result.answers, _ = participant.answers.all().delete()
    _erase_items(result.item_ids)
    for loser in result.studies if result.item_ids else ():
        items_changed(loser)
    recount(study=study, item_ids=answered)

    participant.consents.all().delete()
    study.held_records.filter(person=participant.uid).delete()
    Entry.objects.filter(participant=participant).delete()
    Participant.objects.filter(pk=participant.pk).update(
        withdrawn_at=timezone.now(),
        background={},
        language="",
        unrecorded=[],
        synced_at=None,
        takes_part=False,
        may_record=False,
        may_publish=False,
    )
    audit.record(
        by=by,
        action="participant.withdrawn",
        study=study,
        subject=participant.code,
        answers=result.answers,
        items=len(result.item_ids),
        releases=result.releases,
    )
    return result


def _moved_to(participant: Participant) -> list[str]:
    """The ids under which their answers were first filed, by moves that were accepted or are held."""
    accepted = participant.answers.filter(may_move=True).values_list("supersedes", flat=True)
    held = participant.study.held_records.filter(person=participant.uid, phone__session_key__gt="")
    named = (json.loads(payload).get("supersedes") for payload in held.values_list("payload", flat=True))
    return [*accepted, *(one for one in named if isinstance(one, str) and re.fullmatch(ID_PATTERN, one))]


def erase_moved(*, study: Study, record_ids: Iterable[str]) -> None:
    """Erase misfiled answers that were moved to someone who has withdrawn, even those that are yet to arrive."""
    pending, done = set(record_ids) - {""}, set()
    while pending:
        done |= pending
        earlier: set[str] = set()
        for chunk in in_chunks(sorted(pending)):
            answers = study.answers.filter(record_id__in=chunk)
            found = list(answers.values_list("item", "supersedes"))
            whose = list(answers.values_list("participant", "item", "record_id"))
            _forget(study, chunk)
            answers.delete()
            recount(study=study, item_ids=[item for item, _ in found])
            for step in ON_MISFILED:
                step(study, chunk, whose)
            earlier |= {supersedes for _, supersedes in found}
        pending = earlier - done - {""}


def _forget(study: Study, record_ids: Collection[str]) -> None:
    erased = [Entry(study=study, record_id=record_id, kind=Entry.ERASED) for record_id in record_ids]
    Entry.objects.filter(study=study, record_id__in=record_ids).delete()
    Entry.objects.bulk_create(erased, ignore_conflicts=True)
    study.held_records.filter(record_id__in=record_ids).delete()
    erase_recordings_of(study=study, record_ids=record_ids)


def _erase_items(item_ids: list[int]) -> None:
    for chunk in in_chunks(item_ids):
        # Other people's answers go too: a span or a correction quotes the words.
        answers = Answer.objects.filter(item__in=chunk)
        for study in Study.objects.filter(pk__in=answers.values("study")):
            for record_ids in in_chunks(list(answers.filter(study=study).values_list("record_id", flat=True))):
                _forget(study, record_ids)
        answers.delete()
        Item.objects.filter(pk__in=chunk).delete()
