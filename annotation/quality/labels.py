"""An item's label: a decision if there is one, or else what its answers come to."""

import json
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import compress, pairwise
from typing import Any

import numpy as np
from django.db.models import QuerySet

from annotation.design.types import CHOICE, KINDS, Kind, Verdict
from annotation.models.answers import Answer
from annotation.models.quality import Decision
from annotation.models.studies import Study
from annotation.quality.methods import DAWID_SKENE, MAJORITY, check_method
from annotation.quality.questions import Asked, question_named
from annotation.records.decisions import Decided, decided_in
from annotation.records.pooling import Reading
from mtbias.statistics.aggregation import NO_LABEL, dawid_skene
from mtbias.statistics.votes import Votes

_ROW = np.dtype([("item", "<i8"), ("value", "<i4"), ("confidence", "<f4")])


@dataclass(frozen=True)
class Label:
    value: Any
    """An option's value; a list of them where several may be ticked; None for a tie."""
    confidence: float | None
    """The label's share of the votes, or its posterior under Dawid-Skene. A decision has none."""
    by: str
    """`decision`, `experts` (returned from a second round), `majority` or `dawid-skene`."""


class Labels:
    """The labels of one question, at 16 bytes an item. They are kept as votes."""

    def __init__(self, rows: np.ndarray, values: list[Any], method: str, kind: Kind = CHOICE) -> None:
        self._rows, self._ids, self._votes, self.method, self._kind = rows, rows["item"].copy(), values, method, kind
        self.decisions: dict[int, str] = {}
        self.returned: set[int] = set()
        """The items whose decision came from a second round."""

    def settle(self, decided: Decided) -> None:
        self.decisions, self.returned = decided.standing, decided.returned.keys() - decided.own.keys()

    def get(self, item_id: int) -> Label | None:
        """None for an item with no answer and no decision."""
        if item_id in self.decisions:
            by = "experts" if item_id in self.returned else "decision"
            return Label(self._kind.value(self.decisions[item_id]), None, by)
        place = int(self._ids.searchsorted(item_id))
        if place == len(self._ids) or self._ids[place] != item_id:
            return None
        _, at, confidence = self._rows[place].item()
        return Label(None if at == NO_LABEL else self._kind.value(self._votes[at]), round(confidence, 4), self.method)

    def votes(self) -> dict[int, str]:
        """The label of each item that has one, as `Item.label` writes it."""
        rows = self._rows[self._rows["value"] != NO_LABEL]
        found = zip(rows["item"].tolist(), rows["value"].tolist(), strict=True)
        return {item: self._votes[at] for item, at in found} | self.decisions

    def values(self) -> dict[int, Any]:
        """The same, as exports give them."""
        return {item: self._kind.value(vote) for item, vote in self.votes().items()}

    def pack(self) -> bytes:
        """Without the decisions, which are read fresh."""
        return json.dumps([self.method, self._votes, self._kind.name]).encode() + b"\n" + self._rows.tobytes()

    @classmethod
    def unpack(cls, packed: bytes) -> "Labels":
        head, _, rows = bytes(packed).partition(b"\n")
        method, votes, kind = json.loads(head)
        return cls(np.frombuffer(rows, dtype=_ROW), votes, method, KINDS[kind])


def item_labels(
    *,
    study: Study,
    method: str = MAJORITY,
    question: str | None = None,
    answers: QuerySet[Answer] | None = None,
    decided: bool = True,
) -> Labels:
    """Label a question, by default the first. Kinds of question that are not a choice give no labels.

    `answers` narrows the evidence, as a release does to what may be published. Without `decided`,
    decisions are passed over.
    """
    check_method(method)
    reading = Reading(study)
    asked = question_named(reading.pool, question)
    if asked is None or not asked.kind.gives_labels:
        return aggregate(None, (), method)
    counted = (study.answers.all() if answers is None else answers).filter(counted=True, version__in=asked.versions)
    given = ((one.item, one.person, one.to(asked)) for one in reading.responses(counted))
    labels = aggregate(asked, (row for row in given if row[2] is not None), method)
    if decided:
        labels.settle(decided_in(reading.pool, Decision.objects.filter(study=study))[asked.name])
        if asked is reading.pool.first:
            labels.decisions = dict(study.items.exclude(decision="").values_list("pk", "decision"))
    return labels


def aggregate(asked: Asked | None, rows: Iterable[tuple[int, int, Any]], method: str) -> Labels:
    """From (item, participant, value) rows."""
    if asked is None or not asked.kind.gives_labels:
        return Labels(np.empty(0, dtype=_ROW), [], method)
    ballots = _Ballots(asked, rows)
    table = np.empty(len(ballots.items), dtype=_ROW)
    table["item"] = ballots.items
    labels: dict[str, int] = {}
    verdicts = ballots.verdicts()
    if method == DAWID_SKENE:
        # The model weighs definite answers only, so where "not sure" has won it stays.
        modelled = zip(verdicts, ballots.modelled(), strict=True)
        verdicts = [voted if asked.is_unsure(voted.label) else weighed for voted, weighed in modelled]
    table["value"] = [labels.setdefault(one.label, len(labels)) if one.label else NO_LABEL for one in verdicts]
    table["confidence"] = [one.share for one in verdicts]
    return Labels(table, list(labels), method, asked.kind)


class _Ballots:
    """Votes in flat arrays and with items in order, since an export may bring millions of rows."""

    def __init__(self, asked: Asked, rows: Iterable[tuple[int, int, Any]]) -> None:
        items, people, which, vote = array("q"), array("q"), array("i"), asked.kind.vote
        seen: dict[str, int] = {}
        for item, person, value in rows:
            items.append(item)
            people.append(person)
            which.append(seen.setdefault(vote(value), len(seen)))
        self._asked, self._votes, self._which, self._people = asked, list(seen), np.asarray(which), people
        self.items, self._item = np.unique(items, return_inverse=True)

    def verdicts(self) -> list[Verdict]:
        """By the question's own rule, which is worked out once for each different set of votes."""
        settle = cache(lambda cast: self._asked.verdict(Counter(self._votes[one] for one in cast)))
        in_order = self._which[np.lexsort((self._which, self._item))].tolist()
        ends = [0, *np.bincount(self._item).cumsum().tolist()]
        return [settle(tuple(in_order[start:end])) for start, end in pairwise(ends)]

    def modelled(self) -> list[Verdict]:
        asked, picks = self._asked, [self._asked.kind.picks(vote) for vote in self._votes]
        options = list(dict.fromkeys([*asked.values, *(pick for ticked in picks for pick in ticked)]))
        chosen = np.array([[option in ticked for option in options] for ticked in picks], dtype=bool)
        raters, rater = np.unique(self._people, return_inverse=True)
        votes = Votes(
            item=self._item,
            rater=rater,
            chosen=chosen.reshape(len(picks), len(options))[self._which],
            items=array("q", self.items.tobytes()),
            raters=raters.tolist(),
            options=options,
            several=asked.kind.several,
        ).without(asked.unsure)
        if not votes.several:
            result = dawid_skene(votes)
            pairs = zip(result.option.tolist(), result.confidence.tolist(), strict=True)
            return [Verdict("" if at == NO_LABEL else options[at], sure) for at, sure in pairs]
        # Each option is settled by itself, and the set is as sure as its least sure option.
        results = [dawid_skene(votes.ticks(option)) for option in options]
        sets = np.array([each.option == 1 for each in results]).T.tolist()
        least = np.min([each.confidence for each in results], axis=0).tolist()
        return [
            Verdict(asked.kind.vote(list(compress(options, ticked))) if size else "", sure)
            for ticked, sure, size in zip(sets, least, votes.sizes.tolist(), strict=True)
        ]
