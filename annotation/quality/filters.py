"""Finding items: one filter for the items page, exports and the API."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from annotation.models.items import Batch, Item, Origin
from annotation.models.studies import Study
from annotation.quality.progress import settled_items
from annotation.ranking.standings import Standings, current_standings
from annotation.records.pooling import pool_of
from mtbias.errors import UserError
from mtbias.text.endings import word_pattern
from mtbias.text.keys import latin_digits, search_key

NO_LABEL = "(none)"
RETIRED = "retired"
MOST_WORDS, LONGEST_SEARCH = 12, 2000
STATES = {
    "disputed": (gettext_lazy("People disagree"), Q(disputed=True)),
    "undecided": (gettext_lazy("People disagree, not yet decided"), Q(disputed=True, decision="")),
    "decided": (gettext_lazy("Decided"), ~Q(decision="")),
    "agreed": (gettext_lazy("Two or more agree"), Q(disputed=False, people__gte=2)),
    "answered": (gettext_lazy("Answered"), Q(people__gt=0)),
    "unanswered": (gettext_lazy("Not answered"), Q(people=0)),
    "edited": (gettext_lazy("Edited"), Q(revision__gt=0)),
    RETIRED: (gettext_lazy("Retired"), Q(retired=True)),
}


@dataclass(frozen=True)
class ItemFilter:
    q: str = ""
    """Words that must all be in the text, with any ending; or an item's id."""
    inside: bool = False
    """Find the words inside longer words too."""
    source: str = ""
    sample: int | None = None
    label: str = ""
    """The decision or else the majority of the first question, or NO_LABEL."""
    state: str = ""
    min_score: float | None = None
    max_score: float | None = None

    @classmethod
    def from_params(cls, params: Mapping[str, Any]) -> "ItemFilter":
        """From a query string or a job's parameters. Other keys are ignored."""
        given = {f.name: "" if params.get(f.name) is None else str(params[f.name]).strip() for f in fields(cls)}
        if given["state"] not in ("", *STATES):
            raise UserError("The state must be one of: {states}.", states=", ".join(STATES))
        if len(given["q"]) > LONGEST_SEARCH:
            raise UserError("Search for a few words, not a whole page.")
        sample = _number(given["sample"])
        return cls(
            q=given["q"],
            inside=given["inside"].lower() not in ("", "0", "false"),
            source=given["source"],
            sample=None if sample is None else int(sample),
            label=given["label"],
            state=given["state"],
            min_score=_number(given["min_score"]),
            max_score=_number(given["max_score"]),
        )

    def as_params(self) -> dict[str, Any]:
        """What is set, fit for `urlencode` and for JSON. Empty when every item passes."""
        return {name: value for name, value in asdict(self).items() if value is not False and value not in ("", None)}


def filtered_item_ids(*, study: Study, wanted: ItemFilter, standings: Standings | None = None) -> list[int]:
    """The items that pass, in the order that they were added. Give `standings` if they are already loaded."""
    items = _by_columns(study, wanted).order_by("pk")
    ids = _search(items, wanted) if search_key(wanted.q) else list(items.values_list("pk", flat=True))
    if wanted.min_score is None and wanted.max_score is None:
        return ids
    import numpy as np

    if standings is None:
        standings = current_standings(study)
    # Scores are shown to three places, and a bound typed from the page should take in the item that it came from.
    scores = standings.scores.astype(float).round(3)
    low = -math.inf if wanted.min_score is None else wanted.min_score
    high = math.inf if wanted.max_score is None else wanted.max_score
    found = np.array(ids, dtype=np.int64)
    return found[np.isin(found, standings.item_ids[(scores >= low) & (scores <= high)])].tolist()


def _by_columns(study: Study, wanted: ItemFilter) -> QuerySet[Item]:
    items = settled_items(study).filter(retired=wanted.state == RETIRED)
    if wanted.source:
        batches = Batch.objects.filter(source__study=study, source__name=wanted.source)
        items = items.filter(pk__in=Origin.objects.filter(batch__in=batches).values("item"))
    if wanted.sample is not None:
        items = items.filter(samples=wanted.sample)
    if wanted.label:
        items = items.filter(label__in=[""] if wanted.label == NO_LABEL else _labels_with(study, wanted.label))
    return items.filter(STATES[wanted.state][1]) if wanted.state else items


def _labels_with(study: Study, value: str) -> list[str]:
    """Where several options may be ticked, one option finds every label that has it."""
    first = pool_of(study).first
    if first is None or not first.kind.several:
        return [value]
    labels = study.items.values_list("label", flat=True).distinct()
    return [label for label in labels if label == value or value in first.kind.picks(label)]


def _search(items: QuerySet[Item], wanted: ItemFilter) -> list[int]:
    words = list(dict.fromkeys(search_key(wanted.q).split()))[:MOST_WORDS]
    idents = {wanted.q, latin_digits(wanted.q)}
    candidates = items.filter(Q(*(Q(search__contains=word) for word in words)) | Q(ident__in=idents))
    if wanted.inside:
        return list(candidates.values_list("pk", flat=True))
    rows = list(candidates.values_list("pk", "ident", "search"))
    for word in words:
        bare, found_in = f" {word} ", word_pattern(word).search  # The first is far quicker, and settles most rows.
        rows = [row for row in rows if bare in row[2] or found_in(row[2]) or row[1] in idents]
    return [row[0] for row in rows]


def _number(text: str) -> float | None:
    if not text:
        return None
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) < 1e15:
        raise UserError("“{text}” is not a number.", text=text[:40])
    return number
