"""Confidence intervals for proportions, with the standard library only."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Proportion:
    """A share that carries its denominator and interval. `rate` is None when nothing was counted."""

    count: int
    n: int
    rate: float | None
    low: float
    high: float


def wilson(successes: float, n: float, *, confidence: float = 0.95) -> Interval:
    """Wilson's score interval. With no observations it is the whole of [0, 1]."""
    if not 0 <= successes <= n:
        raise ValueError(f"{successes} successes cannot come from {n} observations")
    if n == 0:
        return Interval(0.0, 1.0)
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z * z / 2) / (n + z * z)
    half = z * math.sqrt(successes * (n - successes) / n + z * z / 4) / (n + z * z)
    # The ends are exact at 0 and n; rounding would leave them a hair inside or outside.
    return Interval(0.0 if successes == 0 else centre - half, 1.0 if successes == n else centre + half)


def proportion(count: int, n: int) -> Proportion:
    return Proportion(count, n, count / n if n else None, *wilson(count, n))
