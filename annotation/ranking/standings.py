"""Storing a ranking, and reading scores and ranks from it."""

import struct
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.db import transaction

from annotation.database import in_chunks
from annotation.models.ranking import Ranking, RankingPage
from annotation.models.studies import Study

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PAGE = 250
# An item's id, its score, and a number shared by its near-copies. Packs read it with `struct`, to stay clear of NumPy.
ENTRY = [("item", "<i8"), ("score", "<f4"), ("group", "<i4")]
_ENTRY = struct.Struct("<qfi")


class Standings:
    """Every ranked item's score and rank. It is empty before the first ranking."""

    def __init__(self, entries: bytes = b"", signature: str = "") -> None:
        import numpy as np

        table = np.frombuffer(entries, dtype=ENTRY)
        table = table[np.argsort(table["item"])]
        table = table[np.argsort(-table["score"], kind="stable")]
        self.item_ids: NDArray[np.int64] = np.ascontiguousarray(table["item"])  # Best first.
        self.scores: NDArray[np.float32] = np.ascontiguousarray(table["score"])
        self.signature = signature

    def __len__(self) -> int:
        return len(self.item_ids)

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self.item_ids.tolist(), range(len(self)), strict=True))

    def of(self, item_id: int) -> tuple[float, int] | tuple[None, None]:
        """An item's score, and its rank from 1."""
        place = self._places.get(item_id)
        return (None, None) if place is None else (float(self.scores[place]), place + 1)

    def sort(self, item_ids: Iterable[int]) -> list[int]:
        """Best first; those with no rank come last, in the order given."""
        places, last = self._places, len(self)
        return sorted(item_ids, key=lambda item_id: places.get(item_id, last))


def current_ranking(study: Study) -> Ranking | None:
    return Ranking.objects.filter(study=study, current=True).first()


def current_standings(study: Study) -> Standings:
    # One query, so that a switch of rankings cannot come between its pages.
    pages = RankingPage.objects.filter(ranking__study=study, ranking__current=True)
    rows = list(pages.values_list("entries", "ranking__signature"))
    return Standings(b"".join(entries for entries, _ in rows), rows[0][1] if rows else "")


def read_page(ranking: Ranking, number: int) -> dict[int, int]:
    """One page's items, best first, each with its group of near-copies."""
    entries = RankingPage.objects.filter(ranking=ranking, number=number).values_list("entries", flat=True).first()
    return {item: group for item, _, group in _ENTRY.iter_unpack(entries or b"")}


def sample_pages(ranking: Ranking, numbers: Iterable[int], *, each: int) -> dict[int, int]:
    """So many items from each of these pages, evenly spaced and with its last, each with its page's number."""
    pages = RankingPage.objects.filter(ranking=ranking, number__in=numbers).values_list("number", "entries")
    return {
        _ENTRY.unpack_from(entries, at)[0]: number
        for number, entries in pages
        for at in range(len(entries) - _ENTRY.size, -1, -_ENTRY.size * (PAGE // each))
    }


def store_ranking(
    *,
    study: Study,
    entries: "NDArray[np.void]",
    is_open: "NDArray[np.bool_]",
    order: "NDArray[np.intp] | None" = None,
    **fields: Any,
) -> Ranking:
    """Write a ranking in short transactions, then switch to it. Open items come first, so a pack reads few pages.

    They go by their scores, unless `order` gives every entry's turn.
    """
    import numpy as np

    ordered = entries[np.lexsort((-entries["score"] if order is None else order, ~is_open))]
    ranking = Ranking.objects.create(
        study=study, items=len(entries), open_pages=-(-int(is_open.sum()) // PAGE), **fields
    )
    for numbers in in_chunks(range(-(-len(ordered) // PAGE)), 200):
        RankingPage.objects.bulk_create(
            RankingPage(ranking=ranking, number=number, entries=ordered[number * PAGE :][:PAGE].tobytes())
            for number in numbers
        )
    with transaction.atomic():
        before = current_ranking(study)
        study.rankings.filter(current=True).update(current=False)
        study.rankings.filter(pk=ranking.pk).update(current=True)
    # The one before is kept for a pack that is reading it now.
    for old in study.rankings.filter(pk__lt=ranking.pk).exclude(pk=before.pk if before else 0):
        old.delete()
    return ranking
