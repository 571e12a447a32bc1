"""The one door for everything that participants say, by sync, bundle, paper or any other way (rules 1 to 3)."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db import IntegrityError, OperationalError, connection, transaction

from annotation.database import in_chunks
from annotation.models.answers import Entry
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study
from annotation.records import queries
from annotation.records.answers import store_answers
from annotation.records.delivery import Delivery, Receipt
from annotation.records.kinds import HANDLERS, note_misfiled
from annotation.records.recordings import follow_records
from annotation.records.shapes import Incoming
from annotation.records.withdrawal import erase_moved
from mtbias.errors import UserError

MOST_RECORDS = 2000
_TRIES = 4
_DEADLOCK = "40P01"
_sqlite_writer = threading.Lock()

Dropping = Callable[[Participant, Incoming], None]
_DROPPING: list[Dropping] = []


def on_dropped(step: Dropping) -> Dropping:
    """Register what to learn from a record of someone who has withdrawn. Nothing that they said may be kept."""
    _DROPPING.append(step)
    return step


Following = Callable[[Delivery, Sequence[Incoming]], None]
ON_STORED: list[Following] = []
"""Called once a delivery's answers are stored, before its withdrawals erase any."""
ON_DELIVERED: list[Following] = []
"""Called last, when the receipt says what became of every record."""


def receive(
    *,
    study: Study,
    records: Sequence[Any],
    via: str,
    phone: Phone | None = None,
    session_key: str = "",
    new_people: str = "",
) -> Receipt:
    """Store what can be stored and hold the rest, in one transaction of up to `MOST_RECORDS` records.

    `phone` is the sender, which may speak only for its own people; leave it out when a researcher vouches for the
    records. `new_people` is the kind given to participants who are first named here.
    """
    if len(records) > MOST_RECORDS:
        raise UserError("Send at most {most_records:,} records at a time.", most_records=MOST_RECORDS)
    incoming = [Incoming.of(content) for content in records]
    tries_left = _TRIES
    while True:
        delivery = Delivery(study, via, phone, phone.session_key if phone else session_key, new_people)
        try:
            with _taking_turns(), transaction.atomic():
                _deliver(delivery, incoming)
            return delivery.receipt
        except (IntegrityError, OperationalError) as error:
            # On PostgreSQL another sync may have added the same person or id first; the next try will see it.
            raced = isinstance(error, IntegrityError) or getattr(error.__cause__, "sqlstate", "") == _DEADLOCK
            tries_left -= 1
            if not (raced and tries_left):
                raise


def hold(*, study: Study, records: Sequence[Any], reason: str, via: str, phone: Phone | None = None) -> Receipt:
    """Keep records for a researcher, for a reason of the caller's. Those of people who have withdrawn are dropped."""
    delivery = Delivery(study, via, phone, phone.session_key if phone else "", "")
    with _taking_turns(), transaction.atomic():
        for incoming in in_chunks([Incoming.of(content) for content in records], MOST_RECORDS):
            delivery.lock_people(record.person for record in incoming)
            known = queries.known_digests(study, [record.id for record in incoming])
            for record in incoming:
                if not _is_settled(delivery, record, known):
                    delivery.hold(record, reason)
        delivery.save_held()
    return delivery.receipt


def _taking_turns() -> AbstractContextManager[object]:
    """Threads that wait for SQLite sleep and try again, and some starve. At a lock they queue.

    A caller that is in a transaction has the database already, and must not wait for a thread that waits for it.
    """
    return _sqlite_writer if connection.vendor == "sqlite" and not connection.in_atomic_block else nullcontext()


def _deliver(delivery: Delivery, incoming: Sequence[Incoming]) -> None:
    delivery.lock_people(record.person for record in incoming)
    known = queries.known_digests(delivery.study, [record.id for record in incoming])
    answers, withdrawals = [], []
    for record in incoming:
        if not _is_new(delivery, record, known):
            continue
        if record.kind == "answer":
            answers.append(record)
        elif record.kind == "withdrawal":
            withdrawals.append(record)
        else:
            _store_other(delivery, record)
    store_answers(delivery, answers)
    delivery.save_held()
    follow_records(delivery, incoming)
    for step in ON_STORED:
        step(delivery, incoming)
    # Last, so that they also erase what came with them.
    for record in withdrawals:
        _store_other(delivery, record)
    delivery.save_held()
    erase_moved(study=delivery.study, record_ids=delivery.misfiled)
    for step in ON_DELIVERED:
        step(delivery, incoming)
    if delivery.phone:
        here = [one.pk for one in delivery.people.values() if delivery.speaks_for(one) and not one.withdrawn_at]
        queries.note_sync(here)


def _is_settled(delivery: Delivery, record: Incoming, known: dict[str, str]) -> bool:
    """Give its receipt to a record that is here already, or that must not be kept."""
    participant = delivery.people.get(record.person)
    if participant and participant.withdrawn_at:
        delivery.receipt.withdrawn.add(participant.uid)
        for step in _DROPPING:
            step(participant, record)
    elif known.get(record.id) == record.digest:
        delivery.receipt.repeated.append(record.id)
        return True
    elif known.get(record.id) != "":
        return False
    delivery.receipt.dropped.append(record.id)
    if participant and delivery.speaks_for(participant) and not (delivery.phone and delivery.phone.revoked):
        note_misfiled(delivery, record.content)
    return True


def _is_new(delivery: Delivery, record: Incoming, known: dict[str, str]) -> bool:
    """Settle a record that needs no storing, and say whether this one does."""
    if _is_settled(delivery, record, known):
        return False
    try:
        if record.id in known:
            raise UserError("Another record with this id, and other content, came first.")
        _check_sender(delivery.phone, record)
        record.check_storable()
    except UserError as error:
        delivery.hold(record, error.message)
        return False
    known[record.id] = record.digest
    return True


def _check_sender(phone: Phone | None, record: Incoming) -> None:
    # Anyone may erase what they gave. But a facilitator's phone, which may be stolen, can erase a whole session.
    if phone is None or not phone.revoked or (record.kind == "withdrawal" and not phone.session_key):
        return
    if phone.stray:
        raise UserError("The phone that sent this joined after the backup that was restored. Accepting lets it go on.")
    raise UserError("The phone that sent this has been revoked.")


def _store_other(delivery: Delivery, record: Incoming) -> None:
    try:
        if record.kind not in HANDLERS:
            raise UserError("This server knows no records of the kind “{kind}”.", kind=record.kind)
        participant = delivery.person(record.person) if record.person else None
        with transaction.atomic():
            HANDLERS[record.kind](delivery, participant, record.content)
            Entry.objects.create(
                study=delivery.study,
                record_id=record.id,
                kind=record.kind,
                digest=record.digest,
                participant=participant,
            )
    except UserError as error:
        delivery.hold(record, error.message)
    else:
        delivery.receipt.stored.append(record.id)
