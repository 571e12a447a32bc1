"""Differences between shares, with 95% intervals (Newcombe's, built from Wilson's) and exact paired tests."""

import math
from collections.abc import Sequence
from statistics import StatisticsError, correlation
from typing import NamedTuple

from mtbias.statistics.intervals import wilson


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def minus(self, other: "Estimate", *, correlated: float = 0.0) -> "Estimate":
        """Each end of the difference's interval is recovered from the ends that pull it that way."""

        def reach(first: float, second: float) -> float:
            return math.sqrt(max(0.0, first * first - 2 * correlated * first * second + second * second))

        value = self.value - other.value
        down = reach(self.value - self.low, other.high - other.value)
        up = reach(self.high - self.value, other.value - other.low)
        return Estimate(value, value - down, value + up)


def share(outcomes: Sequence[bool]) -> Estimate:
    count = sum(outcomes)
    return Estimate(count / len(outcomes), *wilson(count, len(outcomes)))


def paired_difference(first: Sequence[bool], second: Sequence[bool]) -> Estimate:
    """For two outcomes of the same segments: method 10 of Newcombe (1998)."""
    n, firsts, seconds = len(first), sum(first), sum(second)
    both = sum(map(bool.__and__, first, second))
    excess: float = both * n - firsts * seconds
    if excess > 0:
        excess = max(0, excess - n / 2)
    spread = math.sqrt(firsts * (n - firsts) * seconds * (n - seconds))
    return share(first).minus(share(second), correlated=excess / spread if spread else 0.0)


def correlation_or_zero(first: Sequence[float], second: Sequence[float]) -> float:
    try:
        return correlation(first, second)
    except StatisticsError:  # One side is constant, or there is only one value.
        return 0.0


def mcnemar(first: Sequence[bool], second: Sequence[bool]) -> float:
    """The exact two-sided p-value that two systems are equally often right on the same segments."""
    only_first = sum(map(bool.__gt__, first, second))
    only_second = sum(map(bool.__lt__, first, second))
    n = only_first + only_second
    whole = math.lgamma(n + 1) - n * math.log(2)
    tail = range(min(only_first, only_second) + 1)
    return min(1.0, 2 * sum(math.exp(whole - math.lgamma(k + 1) - math.lgamma(n - k + 1)) for k in tail))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for having made all of these tests."""
    adjusted = [0.0] * len(p_values)
    highest = 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[place] = min(1.0, max(highest, (len(p_values) - rank) * p_values[place]))
    return adjusted
