"""Checking answers and adding them."""

import json
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from annotation.database import insert_rows
from annotation.design.values import check_values
from annotation.models.answers import Answer, How, Outcome
from annotation.models.studies import Status
from annotation.records.counting import recount_locked
from annotation.records.delivery import Delivery
from annotation.records.pooling import pool_of
from annotation.records.queries import LockedItem, lock_items
from annotation.records.shapes import AnswerRecord, Incoming, parse
from annotation.records.wordings import as_it_was_asked
from mtbias.errors import UserError

_CLOCK_SLACK = timedelta(days=1)


class _Row(NamedTuple):
    """An answer's own columns. The derived ones are what most answers come to, which saves an update."""

    record_id: str
    digest: str
    item_id: int
    participant_id: int
    version: int
    revision: int
    status: str
    values: str
    supersedes: str
    how: str
    marks: str
    seq: int | None
    phone_time: int | None
    duration: int | None
    first: str
    counted: bool


def store_answers(delivery: Delivery, records: Sequence[Incoming]) -> None:
    parsed = []
    for record in records:
        try:
            parsed.append((record, parse(AnswerRecord, record.content)))
        except UserError as error:
            delivery.hold(record, error.message)
    if not parsed:
        return
    # Locked, so that two syncs cannot miscount an item.
    found = lock_items({answer.item for _, answer in parsed})
    items = {item.id: item for item in found if item.study_id == delivery.study.pk}
    # After the locks, which a recount for a new version holds.
    delivery.designs = (pool := pool_of(delivery.study)).designs
    now = timezone.now()
    sane = ((delivery.study.created_at - _CLOCK_SLACK).timestamp() * 1000, (now + _CLOCK_SLACK).timestamp() * 1000)
    rows, touched = [], {}
    for record, answer in parsed:
        try:
            rows.append(_row(delivery, record, answer, items.get(answer.item), sane))
        except UserError as error:
            delivery.hold(record, error.message)
        else:
            delivery.receipt.stored.append(record.id)
            touched[answer.item] = items[answer.item]
    insert_rows(
        Answer,
        _Row._fields,
        rows,
        study_id=delivery.study.pk,
        via=delivery.via,
        session_key=delivery.session_key,
        may_move=delivery.may_move,
        received_at=now,
    )
    recount_locked(delivery.study, pool, list(touched.values()), {row.participant_id for row in rows})


def _row(
    delivery: Delivery, record: Incoming, answer: AnswerRecord, item: LockedItem | None, sane: tuple[float, float]
) -> _Row:
    design = delivery.design(answer.version)
    if item is None:
        raise UserError("This study has no item numbered {number}.", number=answer.item)
    if answer.supersedes == answer.id:
        raise UserError("The answer names itself as the one that it corrects.")
    answered = answer.status == Outcome.ANSWERED
    revision, text, shown, given = as_it_was_asked(item, answer, design.written, by_phone=delivery.phone is not None)
    values = check_values(design, given, text=text, shown=shown, partial=answer.partial) if answered else {}
    participant = delivery.person(answer.person)
    marks = {
        "late": not item.needs and not answer.supersedes,
        "old-version": answer.version < delivery.study.version,
        "closed": delivery.study.status != Status.OPEN,
        "partial": answer.partial,
        "clock": answer.at is not None and not sane[0] < answer.at < sane[1],
    }
    asked = design.questions[0]
    return _Row(
        record_id=answer.id,
        digest=record.digest,
        item_id=answer.item,
        participant_id=participant.pk,
        version=answer.version,
        revision=revision,
        status=answer.status.value,
        values=json.dumps(values, ensure_ascii=False),
        supersedes=answer.supersedes or "",
        how=answer.how.value,
        marks=" ".join(mark for mark, holds in marks.items() if holds),
        seq=answer.seq,
        phone_time=answer.at,
        duration=answer.ms,
        first=asked.kind.vote(values[asked.name]) if asked.name in values else "",
        counted=answered and answer.how != How.GROUP and not participant.excluded,
    )
