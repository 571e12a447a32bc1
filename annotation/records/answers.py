"""Checking answers and adding them."""

import json
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from annotation.database import insert_rows
from annotation.design.parts import Design
from annotation.design.values import check_values
from annotation.models.answers import Answer, How, Outcome
from annotation.models.studies import Status
from annotation.records.counting import recount_locked
from annotation.records.delivery import Delivery
from annotation.records.queries import LockedItem, lock_items
from annotation.records.shapes import AnswerRecord, Incoming, parse
from mtbias.errors import UserError

_COLUMNS = (
    *("record_id", "digest", "item_id", "participant_id", "version", "status", "values", "first"),
    *("supersedes", "how", "marks", "seq", "phone_time", "duration", "counted"),
)
_CLOCK_SLACK = timedelta(days=1)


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
        _COLUMNS,
        rows,
        study_id=delivery.study.pk,
        via=delivery.via,
        session_key=delivery.session_key,
        may_move=delivery.may_move,
        received_at=now,
    )
    recount_locked(delivery.study, delivery.designs, list(touched.values()))


def _row(
    delivery: Delivery, record: Incoming, answer: AnswerRecord, item: LockedItem | None, sane: tuple[float, float]
) -> tuple[Any, ...]:
    design = delivery.design(answer.version)
    if item is None:
        raise UserError("This study has no item numbered {number}.", number=answer.item)
    if answer.supersedes == answer.id:
        raise UserError("The answer names itself as the one that it corrects.")
    answered = answer.status == Outcome.ANSWERED
    values = check_values(design, answer.values, text=item.text, shown=item.shown) if answered else {}
    participant = delivery.person(answer.person)
    marks = {
        "late": not item.needs and not answer.supersedes,
        "old-version": answer.version < delivery.study.version,
        "closed": delivery.study.status != Status.OPEN,
        "clock": answer.at is not None and not sane[0] < answer.at < sane[1],
    }
    return (
        *(answer.id, record.digest, answer.item, participant.pk, answer.version, answer.status.value),
        *(
            json.dumps(values, ensure_ascii=False),
            _first_choice(design, values),
            answer.supersedes or "",
            answer.how.value,
        ),
        *(" ".join(mark for mark, holds in marks.items() if holds), answer.seq, answer.at, answer.ms),
        answered and answer.how != How.GROUP and not participant.excluded,
    )


def _first_choice(design: Design, values: dict[str, Any]) -> str:
    """The first question's value as text, where a majority can be taken of it."""
    question = design.questions[0]
    value = values.get(question.name)
    if value is None or question.type not in ("choice", "scale", "pair", "multi"):
        return ""
    return "|".join(value)[:200] if question.type == "multi" else str(value)
