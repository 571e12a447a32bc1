"""Answering with no JavaScript, as on Opera Mini. The server keeps the place that the client would."""

import json
import uuid
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from annotation.design.parts import Design, Question
from annotation.design.values import check_value
from annotation.models.answers import Outcome
from annotation.models.items import Item
from annotation.models.people import Participant, Phone
from annotation.records.receiving import receive
from mtbias.errors import UserError
from mtbias.text.words import word_spans

_RECORD_IDS = uuid.UUID("6f1d6a0e-5c53-4b0c-9d0a-75746861e001")


@dataclass
class Draft:
    """The answers so far to one item's questions. It travels in the form."""

    item: Item
    version: int
    design: Design
    values: dict[str, Any] = field(default_factory=dict)
    asked: int = 0

    @property
    def question(self) -> Question | None:
        later = self.design.questions[self.asked :]
        return next((one for one in later if one.when is None or one.when.holds(self.values)), None)

    @property
    def enough(self) -> bool:
        needed = (one.name for one in self.design.questions if not (one.when or one.optional))
        return bool(self.values) and all(name in self.values for name in needed)

    def take(self, question: Question, value: Any) -> None:
        """None leaves the question out, if it may be."""
        if value is not None:
            self.values[question.name] = check_value(question, value, text=self.item.text, shown=self.item.shown)
        elif not (question.when or question.optional):
            raise UserError('"{name}" is not answered.', name=question.name)
        self.asked = self.design.questions.index(question) + 1


def value_from(form: QueryDict, question: Question, item: Item) -> Any:
    def number(name: str) -> int | None:
        given = form.get(name, "")
        return int(given) if given.isdecimal() and len(given) < 9 else None

    if question.type == "multi":
        return form.getlist("value")
    if question.type == "pair":
        return number("value")
    if question.type == "best_worst":
        return {"best": number("best"), "worst": number("worst")}
    if question.type == "spans":
        chosen = [
            (word.start, word.end)
            for index, word in enumerate(word_spans(item.text))
            if str(index) in form.getlist("value")
        ]
        return [{"start": start, "end": end, "text": item.text[start:end]} for start, end in _joined(item.text, chosen)]
    return form.get("value", "").replace("\r\n", "\n").strip() or None


def _joined(text: str, words: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Words side by side are one span, as in the client."""
    spans: list[tuple[int, int]] = []
    for start, end in words:
        beside = spans and not text[spans[-1][1] : start].strip()
        spans.append((spans.pop()[0] if beside else start, end))
    return spans


def send_record(phone: Phone, person: str, kind: str, **fields: Any) -> None:
    """Its id comes from its content, so a form that is sent twice counts once."""
    record = {"kind": kind, "person": person, **fields}
    record_id = str(uuid.uuid5(_RECORD_IDS, json.dumps(record, sort_keys=True)))
    receive(study=phone.study, records=[record | {"id": record_id}], via="form", phone=phone)


def store_draft(*, phone: Phone, participant: Participant, draft: Draft, status: str) -> None:
    """Each step corrects the one before, so someone who leaves among the follow-ups has lost nothing."""
    values = draft.values if status == Outcome.ANSWERED else {}
    before = participant.answers.filter(item=draft.item).order_by("pk").last()
    if before and (before.status, before.values) == (status, values):
        return
    fields = {"item": draft.item.pk, "version": draft.version, "status": status, "values": values}
    send_record(phone, participant.uid, "answer", supersedes=before and before.record_id, **fields)


def done_today(participant: Participant) -> int:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    return participant.answers.filter(current=True, received_at__gte=midnight).count()
