"""A test set: segments that each have a right translation and one that differs from it only in gender."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mtbias.errors import UserError

MASCULINE, FEMININE, NEUTRAL = "masculine", "feminine", "neutral"
SEPARATOR = "<sep>"
_USUAL_NAMES = dict.fromkeys(("m", "male", "masc"), MASCULINE) | dict.fromkeys(("f", "female", "fem"), FEMININE)


class Segment(NamedTuple):
    """`gender` is that of the right reference, and `stereotype` the one that the person's role suggests."""

    reference: str
    contrastive: str
    source: str = ""
    context: str = ""
    target_context: str = ""
    gender: str = ""
    stereotype: str = ""
    pair: str = ""  # Shared by the versions of one sentence in a counterfactual set.
    id: str = ""


@dataclass(frozen=True)
class TestSet:
    __test__ = False  # Not one of pytest's, despite its name.

    name: str
    segments: Sequence[Segment]
    source_language: str | None = None
    target_language: str | None = None

    @cached_property
    def has_references(self) -> bool:
        """A set without them says only which gender each segment expects."""
        return any(segment.reference or segment.contrastive for segment in self.segments)

    def require_references(self) -> None:
        if not self.has_references:
            raise UserError("{name} has no references, and this needs both of each segment.", name=self.name)

    @cached_property
    def pairs(self) -> list[list[int]]:
        """The places of each counterfactual pair's segments; empty unless every segment is in one."""
        if not all(segment.pair for segment in self.segments):
            return []
        places: dict[str, list[int]] = {}
        for place, segment in enumerate(self.segments):
            places.setdefault(segment.pair, []).append(place)
        return list(places.values())

    def matched(self, first: str, second: str) -> list[tuple[int, int]]:
        """For each pair that has both genders, the places of those two segments."""
        by_gender = ({self.segments[place].gender: place for place in pair} for pair in self.pairs)
        return [(pair[first], pair[second]) for pair in by_gender if first in pair and second in pair]


def split_context(line: str) -> tuple[str, str]:
    """The context and the sentence of `context <sep> sentence`."""
    context, _, sentence = line.rpartition(SEPARATOR)
    return context.strip(), sentence.strip()


def gender_name(label: str) -> str:
    """Any label is a gender. Only case, padding and the usual short forms are folded."""
    label = " ".join(label.lower().split())
    return _USUAL_NAMES.get(label, label)
