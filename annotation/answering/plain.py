"""Answering with no JavaScript, as on Opera Mini. The server keeps the place that the client would."""

import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

import regex
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone

from annotation.design.parts import Design, Question
from annotation.design.types import BEST_WORST, CHOICE, CORRECT, MULTI, PAIR, SCALE, SPANS, TEXT, Kind
from annotation.design.values import check_value
from annotation.models.answers import Answer, Outcome
from annotation.models.items import Item
from annotation.models.people import Participant, Phone
from annotation.records.receiving import receive
from mtbias.errors import UserError
from mtbias.text.words import Span

_RECORD_IDS = uuid.UUID("6f1d6a0e-5c53-4b0c-9d0a-75746861e001")
# What the client makes a button of: a Chinese character, an emoji or a word, always in whole graphemes.
_TAPPABLE = regex.compile(
    r"(?=[\p{Han}\p{So}])\X|(?:(?!\p{Han})(?=[\p{L}\p{N}])\X\u00ad?)+|(?=\S\ufe0f)\X",
)


@dataclass
class Draft:
    """The answers so far to one item's questions. It travels in the form."""

    item: Item
    version: int
    design: Design
    values: dict[str, Any] = field(default_factory=dict)
    asked: int = 0
    since: int = 0
    """The person's last answer to the item before this draft began. Only later ones are the draft's to correct."""

    @classmethod
    def begin(cls, *, participant: Participant, item: Item) -> Self:
        """An item that is dealt again gets an answer of its own, unless it comes back because of undo."""
        last = participant.answers.filter(item=item).order_by("pk").last()
        since = 0 if last is None else last.pk - 1 if last.status == Outcome.RETRACTED else last.pk
        return cls(item, participant.study.version, participant.study.design, since=since)

    @property
    def question(self) -> Question | None:
        later = self.design.questions[self.asked :]
        return next((one for one in later if one.when is None or one.when.holds(self.values)), None)

    @property
    def enough(self) -> bool:
        needed = (one.name for one in self.design.questions if not (one.when or one.optional))
        return bool(self.values) and all(name in self.values for name in needed)

    @property
    def worth_keeping(self) -> bool:
        """Someone's own sentence is kept even if they skip what follows it."""
        return self.enough or any(self.design.by_name[name].kind.written for name in self.values)

    def take(self, question: Question, value: Any) -> None:
        """None leaves the question out, if it may be."""
        if value is not None:
            self.values[question.name] = check_value(question, value, text=self.item.text, shown=self.item.shown)
        elif not (question.when or question.optional):
            raise UserError('"{name}" is not answered.', name=question.name)
        self.asked = self.design.questions.index(question) + 1

    def stored(self, participant: Participant) -> QuerySet[Answer]:
        return participant.answers.filter(item=self.item, pk__gt=self.since).order_by("-pk")

    def opening_text(self, participant: Participant, question: Question) -> str:
        """What a text box holds at first: what undo took back, if anything."""
        earlier = (values.get(question.name) for values in self.stored(participant).values_list("values", flat=True))
        blank = self.item.text if question.kind is CORRECT else ""
        return next((text for text in earlier if isinstance(text, str)), blank)


def tappable(text: str) -> list[Span]:
    return [Span(found.start(), found.end(), found[0]) for found in _TAPPABLE.finditer(text)]


def _number(form: QueryDict, name: str) -> int | None:
    given = form.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 9 else None


def _spans(form: QueryDict, item: Item) -> list[dict[str, Any]]:
    """Words side by side are one span, as in the client."""
    ticked, spans = set(form.getlist("value")), list[tuple[int, int]]()
    for index, word in enumerate(tappable(item.text)):
        if str(index) in ticked:
            beside = spans and not item.text[spans[-1][1] : word.start].strip()
            spans.append((spans.pop()[0] if beside else word.start, word.end))
    return [{"start": start, "end": end, "text": item.text[start:end]} for start, end in spans]


def _text(form: QueryDict, item: Item) -> str | None:
    return form.get("value", "").replace("\r\n", "\n").strip() or None


# Each type's part of the form, under templates/phone/plain/ask/, and how to read what it sends.
FORMS: dict[Kind, tuple[str, Callable[[QueryDict, Item], Any]]] = {
    CHOICE: ("buttons", _text),
    SCALE: ("buttons", _text),
    MULTI: ("ticks", lambda form, item: form.getlist("value")),
    PAIR: ("one-text", lambda form, item: _number(form, "value")),
    BEST_WORST: ("both-ends", lambda form, item: {end: _number(form, end) for end in ("best", "worst")}),
    SPANS: ("words", _spans),
    TEXT: ("box", _text),
    CORRECT: ("box", _text),
}


def value_from(form: QueryDict, question: Question, item: Item) -> Any:
    return FORMS[question.kind][1](form, item)


def send_record(phone: Phone, person: str, kind: str, *, occasion: str = "", **fields: Any) -> None:
    """Its id comes from its content and the `occasion`, so a form that is sent twice counts once."""
    record = {"kind": kind, "person": person, **fields}
    record_id = str(uuid.uuid5(_RECORD_IDS, json.dumps(record, sort_keys=True) + occasion))
    receive(study=phone.study, records=[record | {"id": record_id}], via="form", phone=phone)


def store_draft(*, phone: Phone, participant: Participant, draft: Draft, status: str) -> None:
    """Each step corrects the one before, so someone who leaves among the follow-ups has lost nothing."""
    values = draft.values if status == Outcome.ANSWERED else {}
    before = draft.stored(participant).first()
    if before and (before.status, before.values) == (status, values):
        return
    send_record(
        phone,
        participant.uid,
        "answer",
        occasion=str(draft.since),
        item=draft.item.pk,
        revision=draft.item.revision,
        version=draft.version,
        status=status,
        values=values,
        partial=bool(values) and not draft.enough,
        supersedes=before and before.record_id,
    )


def done_today(participant: Participant, *, answered: bool = False) -> int:
    """Items that they are done with, which the daily cap counts; or only those that they answered."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    done = participant.answers.filter(current=True, received_at__gte=midnight)
    return (done.filter(status=Outcome.ANSWERED) if answered else done).count()
