"""An item's label: a researcher's decision if there is one, or else what its answers come to."""

import json
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.models.answers import Answer
from annotation.models.studies import Study
from annotation.quality.methods import DAWID_SKENE, MAJORITY, check_method
from annotation.quality.questions import ONE_CHOICE, Asked, asked_in
from annotation.records.delivery import designs_of
from mtbias.errors import UserError
from mtbias.statistics.aggregation import NO_LABEL, dawid_skene, majority
from mtbias.statistics.votes import Votes

_ROW = np.dtype([("item", "<i8"), ("value", "<i4"), ("confidence", "<f4")])


@dataclass(frozen=True)
class Label:
    value: Any
    """An option's value; a list of them where several may be ticked; None for a tie."""
    confidence: float | None
    """The label's share of the votes, or its posterior under Dawid-Skene. A decision has none."""
    by: str
    """`decision`, `majority` or `dawid-skene`."""


class Labels:
    """The labels of one question, at 16 bytes an item."""

    def __init__(self, rows: np.ndarray, values: list[Any], method: str) -> None:
        self._rows, self._ids, self._values, self.method = rows, rows["item"].copy(), values, method
        self.decisions: dict[int, str] = {}

    def get(self, item_id: int) -> Label | None:
        """None for an item with no answer and no decision."""
        if item_id in self.decisions:
            return Label(self.decisions[item_id], None, "decision")
        place = int(self._ids.searchsorted(item_id))
        if place == len(self._ids) or self._ids[place] != item_id:
            return None
        _, value, confidence = self._rows[place].item()
        return Label(None if value == NO_LABEL else self._values[value], round(confidence, 4), self.method)

    def values(self) -> dict[int, Any]:
        """The value of each item that has one."""
        rows = self._rows[self._rows["value"] != NO_LABEL]
        found = zip(rows["item"].tolist(), rows["value"].tolist(), strict=True)
        return {item: self._values[value] for item, value in found} | self.decisions

    def pack(self) -> bytes:
        """Without the decisions, which are read fresh."""
        return json.dumps([self.method, self._values]).encode() + b"\n" + self._rows.tobytes()

    @classmethod
    def unpack(cls, packed: bytes) -> "Labels":
        head, _, rows = bytes(packed).partition(b"\n")
        method, values = json.loads(head)
        return cls(np.frombuffer(rows, dtype=_ROW), values, method)


def item_labels(
    *,
    study: Study,
    method: str = MAJORITY,
    question: str | None = None,
    answers: QuerySet[Answer] | None = None,
    decided: bool = True,
) -> Labels:
    """Label a question, by default the first. Kinds of question that are not a choice give no labels.

    `answers` narrows the evidence, as a release does to what may be published. Without `decided`, researchers'
    decisions are passed over.
    """
    check_method(method)
    questions = asked_in(designs_of(study))
    if question is not None and question not in questions:
        raise UserError(
            'The study has no question named "{name}". It has {names}.',
            name=question,
            names=", ".join(questions) or "none",
        )
    first = next(iter(questions.values()), None)
    asked = questions[question] if question else first
    counted = (study.answers.all() if answers is None else answers).filter(counted=True)
    labels = aggregate(asked, _read(counted, asked) if asked else (), method)
    if decided and asked is first:
        labels.decisions = dict(study.items.exclude(decision="").values_list("pk", "decision"))
    return labels


def aggregate(asked: Asked | None, rows: Iterable[tuple[int, int, Any]], method: str) -> Labels:
    """From (item, participant, value) rows."""
    if asked is None or asked.question.type not in (*ONE_CHOICE, "multi"):
        return Labels(np.empty(0, dtype=_ROW), [], method)
    votes = _votes(asked, rows)
    sure = votes.without(asked.unsure)
    combine = dawid_skene if method == DAWID_SKENE else majority
    table = np.empty(len(votes.items), dtype=_ROW)
    table["item"] = votes.items
    if votes.several:
        # Each option is settled by itself, and the set is as sure as its least sure option.
        results = [combine(sure.ticks(option)) for option in votes.options]
        ticked = np.array([each.option == 1 for each in results]).T
        sets, kind = np.unique(ticked, axis=0, return_inverse=True)
        table["value"] = np.where(sure.sizes > 0, kind, NO_LABEL)
        table["confidence"] = np.min([each.confidence for each in results], axis=0)
        return Labels(table, [list(compress(votes.options, row)) for row in sets], method)
    result = combine(sure)
    share_sure = sure.sizes / votes.sizes
    doubted = share_sure < 0.5  # As in `Item.label`: "not sure" wins only with more than half the votes.
    doubts = votes.counts * np.array([option in asked.unsure for option in votes.options])
    table["value"] = np.where(doubted, doubts.argmax(axis=1), result.option)
    support = result.confidence * share_sure if method == MAJORITY else result.confidence
    table["confidence"] = np.where(doubted, 1 - share_sure, support)
    return Labels(table, list(votes.options), method)


def _read(answers: QuerySet[Answer], asked: Asked) -> Iterator[tuple[int, int, Any]]:
    # Most answers are the same few strings, so each is parsed once.
    value_of = lru_cache(maxsize=4096)(lambda text: json.loads(text).get(asked.question.name))
    rows = answers.filter(version__in=asked.versions).values_list("item", "participant", Cast("values", TextField()))
    for item, person, text in rows.iterator(chunk_size=5000):
        if (value := value_of(text)) is not None:
            yield item, person, value


def _votes(asked: Asked, rows: Iterable[tuple[int, int, Any]]) -> Votes:
    """Built from flat arrays and with items in order, since an export may bring millions of rows."""
    several = asked.question.type == "multi"
    items, people, kinds = array("q"), array("q"), array("i")
    seen: dict[tuple[Any, ...], int] = {}
    for item, person, value in rows:
        items.append(item)
        people.append(person)
        kinds.append(seen.setdefault(tuple(value) if several else (str(value),), len(seen)))
    options = list(dict.fromkeys([*asked.values, *(value for ticked in seen for value in ticked)]))
    chosen = np.array([[option in ticked for option in options] for ticked in seen], dtype=bool)
    ids, raters = np.unique(items), np.unique(people)
    return Votes(
        item=ids.searchsorted(items),
        rater=raters.searchsorted(people),
        chosen=chosen.reshape(len(seen), len(options))[np.asarray(kinds)],
        items=array("q", ids.tobytes()),
        raters=raters.tolist(),
        options=options,
        several=several,
    )
