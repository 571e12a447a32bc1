"""Crediting the answers that are stored: once for a person and an item, at the rate of their first answer to it.

What an answer says, and whether it counts towards a label, are never looked at.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import F, Q

from annotation.database import in_chunks
from annotation.models.answers import How, Outcome
from annotation.models.pay import Credit
from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from annotation.pay.rates import Tariff
from annotation.pay.sessions import FIELD
from annotation.records import queries
from annotation.records.counting import standing
from annotation.records.delivery import Delivery
from annotation.records.shapes import Incoming

OWN_WORK = ("sync", "form")
"""The ways by which a remote person's own answers come. Any other is somebody's file."""
BLINDED = "~"
"""Begins the tasks of someone who has withdrawn."""
_NOTHING = {"answers": 0, "recordings": 0, "changes": F("changes") + 1}


class Work(NamedTuple):
    """A new credit's own columns."""

    person: str
    task: str
    rate: str
    answers: int
    recordings: int
    record: str
    seq: int


def earns(person: Participant, via: str = "sync") -> bool:
    return bool(person.session_key) or (person.kind in (Kind.PHONE, Kind.LISTED) and via in OWN_WORK)


def recordings_in(values: Any) -> int:
    given = values.values() if isinstance(values, dict) else ()
    return sum(isinstance(value, dict) and bool(value.get("clip")) for value in given)


def seq_of(content: dict[str, Any]) -> int:
    seq = content.get("seq")
    return seq if type(seq) is int and 0 <= seq < 2**53 else 0


def work_in(content: dict[str, Any], rate: str) -> Work | None:
    """What a sound record earns, if it stands. Attending has a credit only so as to keep its rate."""
    kind, rest = content.get("kind", "answer"), (content["id"], seq_of(content))
    if kind == "answer" and content.get("how") != How.GROUP:
        answered = content.get("status", Outcome.ANSWERED) == Outcome.ANSWERED
        recordings = recordings_in(content.get("values")) if answered else 0
        return Work(content["person"], str(content["item"]), rate, int(answered), recordings, *rest)
    if kind == "example":
        spoken = int(bool(content.get("clip")))
        return Work(content["person"], f"example:{content['id']}", rate, 1 - spoken, spoken, *rest)
    return Work(content["person"], Credit.ATTENDING, rate, 0, 0, *rest) if kind == "person" and rate else None


def credit_stored(delivery: Delivery, incoming: Sequence[Incoming]) -> None:
    study, stored = delivery.study, set(delivery.receipt.stored)
    records = [
        one
        for one in incoming
        if one.id in stored and one.person in delivery.people and earns(delivery.people[one.person], delivery.via)
        if one.kind == "answer" or (one.kind in ("example", "person") and delivery.people[one.person].session_key)
        # Of two with one id, the other was held.
        if one.id not in delivery.receipt.held or _is_the_stored_one(study, one)
    ]
    if not records:
        return
    tariff, received, works = Tariff(study), _first_received(delivery, records), []
    removed = _removed(study, records)
    for one in records:
        session_key = delivery.people[one.person].session_key
        work = work_in(one.content, tariff.key_for(one.content.get("rate"), session_key, received.get(one.id)))
        if work and one.id not in removed and (work.answers or one.kind != "answer"):
            works.append(work)
    add_credits(study, works)
    answers = [one for one in records if one.kind == "answer"]
    if corrected := queries.corrected_among({one.content["item"] for one in answers}):
        people = {delivery.people[one.person].pk for one in answers}
        settle(study=study, item_ids=corrected, people=people | queries.people_in_moves(corrected))
    if delivery.may_move and (moved := [one.content["supersedes"] for one in answers if one.content.get("supersedes")]):
        take_back_from_leavers(study, moved)


def _is_the_stored_one(study: Study, record: Incoming) -> bool:
    return queries.known_digests(study, [record.id]).get(record.id) == record.digest


def _removed(study: Study, records: Sequence[Incoming]) -> set[str]:
    examples = [one.id for one in records if one.kind == "example"]
    return FIELD.sessions.removed(study, examples) if examples else set()


def _first_received(delivery: Delivery, records: Sequence[Incoming]) -> dict[str, datetime]:
    """A record that was held is paid as of the day that it came, and not the day that it was accepted."""
    if delivery.phone:
        return {}
    held = delivery.study.held_records.filter(record_id__in=[one.id for one in records]).order_by("-pk")
    return dict(held.values_list("record_id", "received_at"))


def add_credits(study: Study, works: Sequence[Work]) -> None:
    """A credit that stands is left alone, and one that was taken back keeps its rate. In SQL: every sync runs it."""
    firsts = {(work.person, work.task): work for work in reversed(works)}
    for chunk in in_chunks(list(firsts.values()), 500):
        rows = ", ".join([f"({study.pk:d}, FALSE, 0{', %s' * len(Work._fields)})"] * len(chunk))
        sql = f"""INSERT INTO annotation_credit (study_id, claimed, changes, {", ".join(Work._fields)})
            VALUES {rows} ON CONFLICT (study_id, person, task) DO UPDATE
            SET answers = excluded.answers, recordings = excluded.recordings, record = excluded.record,
                claimed = FALSE, changes = annotation_credit.changes + 1
            WHERE annotation_credit.answers + annotation_credit.recordings = 0"""
        with connection.cursor() as cursor:
            cursor.execute(sql, [value for work in chunk for value in work])


def settle(*, study: Study, item_ids: Collection[int], people: Collection[int], erased: Collection[str] = ()) -> None:
    """Make these people's credits for these items agree with what stands, after a correction, a move or an erasure."""
    by_item, persons = defaultdict(list), study.participants.filter(withdrawn_at=None).in_bulk(people)
    for response in queries.responses_to(item_ids, people):
        by_item[response.item_id].append(response)
    stands, taken_back = dict[tuple[str, str], queries.Response](), set(erased)
    for item, responses in by_item.items():
        taken_back.update(one.supersedes for one in responses if one.supersedes)
        for head in standing(responses):
            person = persons.get(head.participant_id)
            if person and head.status == Outcome.ANSWERED and head.how != How.GROUP and earns(person, head.via):
                stands.setdefault((person.uid, str(item)), head)
    undone, latest = set(), defaultdict[tuple[str, str], int](int)
    for one in (one for responses in by_item.values() for one in responses if one.participant_id in persons):
        pair = persons[one.participant_id].uid, str(one.item_id)
        latest[pair] = max(latest[pair], one.seq or 0)
        if one.supersedes:
            undone.add(pair)
    uids, tasks = [person.uid for person in persons.values()], [str(item) for item in item_ids]
    for credit in study.credits.filter(person__in=uids, task__in=tasks):
        if first := stands.get((credit.person, credit.task)):
            # A redaction may since have cut a recording from the answer that was credited.
            if (credit.record, credit.answers) != (first.record_id, 1):
                change(credit, answers=1, recordings=recordings_in(first.values), record=first.record_id, claimed=False)
        # With no sign that it was taken back, its answer was lost in a restore, and is still paid.
        elif credit.answers and (credit.record in taken_back or (credit.person, credit.task) in undone):
            change(credit, answers=0, recordings=0, seq=max(credit.seq, latest[credit.person, credit.task]))


def change(credit: Credit, **fields: Any) -> None:
    for name, value in (fields | {"changes": credit.changes + 1}).items():
        setattr(credit, name, value)
    credit.save()


def take_back_from_leavers(study: Study, record_ids: Collection[str]) -> None:
    """These turn out to be somebody else's work, though the answers that would show it are erased."""
    leavers = study.accounts.filter(closed=False).exclude(left_at=None).values("person")
    for chunk in in_chunks(list(record_ids)):
        study.credits.filter(person__in=leavers, record__in=chunk).update(**_NOTHING)


def take_back_example(*, study: Study, session_key: str, record_id: str) -> None:
    people = study.participants.filter(session_key=session_key).values("uid")
    credits = study.credits.filter(person__in=people, record=record_id)
    # A removal that names an answer removes nothing.
    credits.filter(Q(task=f"example:{record_id}") | Q(task__startswith=BLINDED)).update(**_NOTHING)


def uncredit(study: Study, erased: Sequence[tuple[int, int, str]]) -> None:
    """For answers that were never theirs: misfiled, or from a sheet that was taken out. Each is (person, item, id)."""
    for chunk in in_chunks(erased, 500):
        people, item_ids, record_ids = (set[Any](column) for column in zip(*chunk, strict=True))
        settle(study=study, item_ids=item_ids, people=people, erased=record_ids)
