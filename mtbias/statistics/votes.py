"""The one input shape of every statistic of agreement and every aggregator."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Votes:
    """Who chose what for which item: one row for each vote, and at most one vote by a rater on an item.

    `item` and `rater` index `items` and `raters`. `chosen` has a column for each of `options`; a row has one
    true cell, or any number when `several` options may be ticked.
    """

    item: NDArray[np.intp]
    rater: NDArray[np.intp]
    chosen: NDArray[np.bool_]
    items: Sequence[Any]
    raters: Sequence[Any]
    options: Sequence[Any]
    several: bool = False

    @classmethod
    def of(
        cls, rows: Iterable[tuple[Hashable, Hashable, Any]], *, options: Sequence[Any] = (), several: bool = False
    ) -> "Votes":
        """From (item, rater, value) rows. Of a rater's repeats on an item the first counts.

        `options` fixes the order of the values, which ordinal alpha relies on; others follow as they come.
        """
        items: dict[Hashable, int] = {}
        raters: dict[Hashable, int] = {}
        columns = {option: index for index, option in enumerate(dict.fromkeys(options))}
        item, rater, tick_rows, tick_columns = [], [], [], []
        for row, (item_name, rater_name, value) in enumerate(rows):
            item.append(items.setdefault(item_name, len(items)))
            rater.append(raters.setdefault(rater_name, len(raters)))
            for option in value if several else (value,):
                tick_rows.append(row)
                tick_columns.append(columns.setdefault(option, len(columns)))
        chosen = np.zeros((len(item), len(columns)), dtype=bool)
        chosen[tick_rows, tick_columns] = True
        on, by = np.array(item, dtype=np.intp), np.array(rater, dtype=np.intp)
        first = np.sort(np.unique(on * len(raters) + by, return_index=True)[1])
        return cls(on[first], by[first], chosen[first], list(items), list(raters), list(columns), several)

    def __len__(self) -> int:
        return len(self.item)

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """How many raters voted on each item."""
        return np.bincount(self.item, minlength=len(self.items))

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """Items by options: how many raters chose each."""
        rows, columns = np.nonzero(self.chosen)
        shape = len(self.items), len(self.options)
        return np.bincount(self.item[rows] * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)

    def where(self, keep: NDArray[np.bool_]) -> "Votes":
        """Some of the votes, with the same numbering."""
        return Votes(
            self.item[keep], self.rater[keep], self.chosen[keep], self.items, self.raters, self.options, self.several
        )

    def without(self, options: Iterable[Any]) -> "Votes":
        """The votes that chose none of `options`: everyone who was sure, say."""
        unwanted = set(options)
        return self.where(self.chosen[:, [option in unwanted for option in self.options]].sum(axis=1) == 0)

    def ticks(self, option: Any) -> "Votes":
        """One option as a question of its own, answered False or True."""
        ticked = self.chosen[:, list(self.options).index(option)]
        return Votes(self.item, self.rater, np.column_stack([~ticked, ticked]), self.items, self.raters, [False, True])
