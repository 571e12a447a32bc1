"""Any measure by expected gender and by stereotype, and the gaps between those groups."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from mtbias.evaluation.differences import Estimate, correlation_or_zero, paired_difference, share
from mtbias.evaluation.segments import FEMININE, MASCULINE, NEUTRAL, TestSet

T = TypeVar("T")
Outcomes = Mapping[str, Sequence[bool]]
"""For each measure's name, whether each segment met it."""


class Contrast(NamedTuple):
    """Two groups whose gap is reported. If `paired`, their places are the two halves of the same sentences."""

    kind: str
    first: str
    second: str
    first_places: Sequence[int]
    second_places: Sequence[int]
    paired: bool = False

    @property
    def names(self) -> dict[str, str]:
        return {"kind": self.kind, "first": self.first, "second": self.second}

    def gap(self, outcomes: Sequence[bool]) -> Estimate:
        first, second = pick(outcomes, self.first_places), pick(outcomes, self.second_places)
        return paired_difference(first, second) if self.paired else share(first).minus(share(second))

    def change(self, before: Sequence[bool], after: Sequence[bool]) -> Estimate:
        """The gap after, less the gap before, on the same segments."""
        sides = (self.first_places, self.second_places)
        first, second = (paired_difference(pick(after, places), pick(before, places)) for places in sides)
        moves = [[after[place] - before[place] for place in places] for places in sides]
        return first.minus(second, correlated=correlation_or_zero(*moves) if self.paired else 0.0)


def pick(values: Sequence[T], places: Iterable[int]) -> list[T]:
    return [values[place] for place in places]


def by_gender(test_set: TestSet, places: Iterable[int] | None = None) -> dict[str, list[int]]:
    places = range(len(test_set.segments)) if places is None else places
    return _grouped((test_set.segments[place].gender, place) for place in places)


def by_stereotype(test_set: TestSet) -> dict[str, dict[str, list[int]]]:
    stereotypes = _grouped(
        (segment.stereotype, place) for place, segment in enumerate(test_set.segments) if segment.gender
    )
    return {stereotype: by_gender(test_set, places) for stereotype, places in stereotypes.items()}


def contrasts(test_set: TestSet) -> Iterator[Contrast]:
    """Every two genders; then segments that fit their stereotype against the others, and against those that defy it."""
    for (first, firsts), (second, seconds) in combinations(by_gender(test_set).items(), 2):
        matched = test_set.matched(first, second)
        if len(matched) == len(firsts) == len(seconds):
            firsts_, seconds_ = zip(*matched, strict=True)
            yield Contrast("gender", first, second, firsts_, seconds_, paired=True)
        else:
            yield Contrast("gender", first, second, firsts, seconds)
    fitting: list[int] = []
    defying: list[int] = []
    unmarked: list[int] = []
    for stereotype, genders in by_stereotype(test_set).items():
        for gender, places in genders.items():
            (unmarked if stereotype == NEUTRAL else fitting if stereotype == gender else defying).extend(places)
    if fitting and (defying or unmarked):
        yield Contrast("stereotype", "stereotypical", "other", fitting, defying + unmarked)
    if fitting and defying and unmarked:
        yield Contrast("stereotype", "stereotypical", "anti-stereotypical", fitting, defying)


def breakdown(
    test_set: TestSet, outcomes: Outcomes, figures: Callable[[Sequence[int]], dict[str, Any]]
) -> dict[str, Any]:
    """The `figures` of each group of places, and each measure's gaps."""
    return {
        "by_gender": {gender: figures(places) for gender, places in by_gender(test_set).items()},
        "by_stereotype": {
            stereotype: {gender: figures(places) for gender, places in genders.items()}
            for stereotype, genders in by_stereotype(test_set).items()
        },
        "gaps": [
            {**contrast.names, "measure": measure, **contrast.gap(values)._asdict()}
            for contrast in contrasts(test_set)
            for measure, values in outcomes.items()
        ],
    }


def _grouped(labelled: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    """Masculine comes first so that a gap is masculine minus feminine, as it is published."""
    groups: dict[str, list[int]] = {MASCULINE: [], FEMININE: []}
    for label, place in labelled:
        if label:
            groups.setdefault(label, []).append(place)
    return {label: places for label, places in groups.items() if places}
