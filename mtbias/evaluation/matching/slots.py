"""Where two references differ, and how alike the surroundings of two words are."""

from typing import NamedTuple

from mtbias.evaluation.matching.verdicts import Words

STEM = 4
_REACH = 3
_LONGEST_SLOT = 24
_EDGE = "\n" * STEM  # Stands before and after a sentence, and can be no word.


class Slot(NamedTuple):
    """A run of places in one reference, and the run that takes its part in the other."""

    own: range
    other: range

    def counterparts(self, home: int) -> range:
        """The other reference's places that may answer to one of ours."""
        offset = home - self.own.start
        return self.other[offset : offset + 1] if len(self.own) == len(self.other) else self.other


def find_slots(own: Words, other: Words) -> dict[int, Slot]:
    """The slot of each place in `own` that has one. The two are nearly equal, so a greedy walk aligns them."""
    slots: dict[int, Slot] = {}
    here = there = 0
    while here < len(own):
        if there < len(other) and own[here] == other[there]:
            here, there = here + 1, there + 1
            continue
        end, other_end = _next_agreement(own, other, here, there)
        slots |= dict.fromkeys(range(here, end), Slot(range(here, end), range(there, other_end)))
        here, there = end, other_end
    return slots


def fit(hypothesis: Words, place: int, reference: Words, home: int) -> float:
    """1 for a full word directly beside both; less for a short word, or for one further off."""
    total = 0.0
    for step in (-1, 1):
        theirs = neighbours(reference, home, step)
        for distance, stem in enumerate(neighbours(hypothesis, place, step), 1):
            if stem in theirs:
                total += (1 if len(stem) == STEM else 0.5) / (distance + theirs.index(stem))
    return total


def neighbours(words: Words, place: int, step: int) -> list[str]:
    """The stems of the nearest words on one side. Endings are where gender and case show, so they are left off."""
    near = words[place + 1 : place + 1 + _REACH] if step > 0 else words[max(0, place - _REACH) : place][::-1]
    stems = [word[:STEM] for word in near]
    return stems if len(stems) == _REACH else [*stems, _EDGE]


def _next_agreement(own: Words, other: Words, here: int, there: int) -> tuple[int, int]:
    for distance in range(1, _LONGEST_SLOT):
        for ours in range(min(distance + 1, len(own) - here)):
            theirs = there + distance - ours
            if theirs < len(other) and own[here + ours] == other[theirs]:
                return here + ours, theirs
    return min(len(own), here + _LONGEST_SLOT // 2), min(len(other), there + _LONGEST_SLOT // 2)
