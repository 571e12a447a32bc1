"""A balanced design: texts appear equally often, meet as many others as they can, and take each place in turn."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, cycle, islice, permutations

from mtbias.console import Progress, no_progress

_PASSES = 40
_SAME_TUPLE = 10_000  # Costs more than any number of repeated meetings.

Group = Sequence[int]


def balanced_tuples(
    *, texts: int, size: int, appearances: int, seed: int, kept: Sequence[Group] = (), progress: Progress = no_progress
) -> list[tuple[int, ...]]:
    """Tuples of the numbers below `texts` which, together with those `kept`, show each `appearances` times.

    A few appear once more where the numbers do not divide, and all fewer times where no more tuples can be formed.
    Where the kept texts have had their turns and others have had none, the former appear more often.
    """
    if texts < size:
        return []
    chance = random.Random(seed)
    groups = _deal(texts, size, min(appearances, math.comb(texts - 1, size - 1)), kept, chance)
    meetings = _Meetings(texts, [*kept, *groups])
    # A small design has few free places to move into, and can afford more tries at finding them.
    tries = max(1, 100 // max(len(groups), 1))
    for turn in range(_PASSES):
        crowded = [group for group in groups if meetings.crowded(group)]
        for done, group in enumerate(crowded * tries):
            if turn == 0 and done % 2000 == 0:
                progress(done, len(crowded) * tries)
            for place in range(size):
                meetings.swap_unless_worse(group, place, chance.choice(groups), chance.randrange(size))
    known = set(map(frozenset, kept))
    distinct = {frozenset(group): group for group in groups if frozenset(group) not in known}
    return _arrange(list(distinct.values()), kept)


def _deal(texts: int, size: int, appearances: int, kept: Sequence[Group], chance: random.Random) -> list[list[int]]:
    """Groups with the right counts and no text twice in one, but as yet the same neighbours again and again."""
    had = Counter(text for group in kept for text in group)
    order = chance.sample(range(texts), texts)
    owed = {text: max(appearances - had[text], 0) for text in order}
    _mix_with_earlier(owed, had)
    count = max(math.ceil(sum(owed.values()) / size), *owed.values())
    while spare := count * size - sum(owed.values()):
        with_room = [text for text in order if owed[text] < count]
        for text in sorted(with_room, key=lambda text: had[text] + owed[text])[:spare]:
            owed[text] += 1
    slots = [text for text in order for _ in range(owed[text])]
    return [slots[start::count] for start in range(count)]


def _mix_with_earlier(owed: dict[int, int], had: Counter[int]) -> None:
    """Late texts that met only each other would be scored on a scale of their own, so earlier ones appear again.

    These get the share of the seats that they have of the texts, up to a half.
    """
    earlier = sorted((text for text in owed if had[text]), key=lambda text: had[text] + owed[text])
    late = len(owed) - len(earlier)
    seats = sum(owed[text] for text in earlier)
    due = (sum(owed.values()) - seats) * min(len(earlier), late) // max(late, 1)
    if 2 * seats < due:
        for text in islice(cycle(earlier), due - seats):
            owed[text] += 1


class _Meetings:
    """How often each two texts share a tuple. The cost of a design is the number of repeats among those meetings."""

    def __init__(self, texts: int, groups: Sequence[Group]) -> None:
        self.pairs: Counter[tuple[int, ...]] = Counter(
            pair for group in groups for pair in combinations(sorted(group), 2)
        )
        self.tuples = Counter(tuple(sorted(group)) for group in groups)
        self.fair_share = math.ceil(self.pairs.total() / math.comb(texts, 2))

    def crowded(self, group: Group) -> bool:
        members = tuple(sorted(group))
        return self.tuples[members] > 1 or any(self.pairs[pair] > self.fair_share for pair in combinations(members, 2))

    def swap_unless_worse(self, one: list[int], here: int, other: list[int], there: int) -> None:
        mine, theirs = one[here], other[there]
        if mine in other or theirs in one:
            return
        if self._put(one, here, theirs) + self._put(other, there, mine) > 0:
            self._put(one, here, mine)
            self._put(other, there, theirs)

    def _put(self, group: list[int], place: int, text: int) -> int:
        """Replace one member, and return the change in cost."""
        saved = self._count(group, place, -1)
        group[place] = text
        return saved + self._count(group, place, +1)

    def _count(self, group: list[int], place: int, step: int) -> int:
        text = group[place]
        cost = _SAME_TUPLE * _tally(self.tuples, tuple(sorted(group)), step)
        for other in group:
            if other != text:
                cost += _tally(self.pairs, (text, other) if text < other else (other, text), step)
        return cost


def _tally(counts: Counter[tuple[int, ...]], key: tuple[int, ...], step: int) -> int:
    before = counts.pop(key, 0)
    if before + step:
        counts[key] = before + step
    return before if step > 0 else 1 - before


def _arrange(groups: Sequence[Group], kept: Sequence[Group]) -> list[tuple[int, ...]]:
    """Order each group so that no text is always first, which people favour."""
    arranged = [tuple(group) for group in groups]
    taken = Counter(seat for group in (*kept, *arranged) for seat in enumerate(group))
    for _ in range(3):
        for number, group in enumerate(arranged):
            taken.subtract(enumerate(group))
            arranged[number] = min(permutations(group), key=lambda order: sum(map(taken.__getitem__, enumerate(order))))
            taken.update(enumerate(arranged[number]))
    return arranged
