"""Saying which rows or files something happened to, however many they are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from mtbias.messages import Message

Saying = Callable[[str], Message]
"""Makes a warning of a list of rows."""

_SHOWN = 20


def rows_listed(numbers: Sequence[int | str], count: int | None = None) -> str:
    """Such as "3, 4, 9". `count` is how many there are in all, if only the first are given."""
    shown, more = ", ".join(map(str, numbers[:_SHOWN])), (count or len(numbers)) - min(len(numbers), _SHOWN)
    return Message("{first} and {n:,} more", first=shown, n=more) if more else shown


class RowNotes:
    """The rows that a reader passed over or changed in one pass through a file, by what it will say of them."""

    def __init__(self) -> None:
        self._first: defaultdict[Saying, list[int]] = defaultdict(list)
        self._counts: Counter[Saying] = Counter()

    def add(self, saying: Saying, row: int) -> None:
        self._counts[saying] += 1
        if self._counts[saying] <= _SHOWN:
            self._first[saying].append(row)

    def warnings(self) -> list[Message]:
        return [saying(rows_listed(sorted(rows), self._counts[saying])) for saying, rows in self._first.items()]
