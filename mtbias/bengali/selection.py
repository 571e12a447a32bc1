"""Choosing what to show next. A live study and a simulation both fill their packs here."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

RANDOM_EVERY = 10
REFIT_EVERY = 25
NEAR_COPY_GAP = 25  # Two near-copies stand at least this many slots apart, while there is anything else to show.
_MOST_PUT_OFF = 2000  # So that a study of nothing but near-copies is not read to its end for each pack.


class Slot(NamedTuple):
    item: int
    random: bool  # Whether it came from the seeded permutation, not from the ranking.


def fill_pack(
    *,
    ranked: Iterable[int],
    drawn: Iterable[int],
    size: int,
    group_of: Callable[[int], Hashable],
    shown: int = 0,
    random_every: int = RANDOM_EVERY,
) -> list[Slot]:
    """Up to `size` different items: the best of `ranked`, with every tenth slot taken from `drawn`.

    `shown` is how many slots came before this pack, so that short packs keep the share too. A `random_every` of 0
    means no random share. Both iterables are read only as far as needed.
    """
    pack: list[Slot] = []
    taken: set[int] = set()
    recent: deque[Hashable] = deque(maxlen=NEAR_COPY_GAP - 1)
    put_off: list[int] = []
    best = (item for item in ranked if item not in taken)
    sample = (item for item in drawn if item not in taken)
    while len(pack) < size:
        due = random_every > 0 and (shown + len(pack) + 1) % random_every == 0
        # The sample is taken as it comes: passing over a near-copy would bias it.
        item = next(sample, None) if due else None
        random = item is not None
        if item is None:
            item = _next_unlike(best, put_off, set(recent), group_of)
        if item is None:
            break
        if item in put_off:
            put_off.remove(item)
        pack.append(Slot(item, random))
        taken.add(item)
        recent.append(group_of(item))
    return pack


def _next_unlike(
    best: Iterator[int], put_off: list[int], recent: set[Hashable], group_of: Callable[[int], Hashable]
) -> int | None:
    for item in put_off:
        if group_of(item) not in recent:
            return item
    while len(put_off) < _MOST_PUT_OFF and (found := next(best, None)) is not None:
        if group_of(found) not in recent:
            return found
        put_off.append(found)
    return put_off[0] if put_off else None
