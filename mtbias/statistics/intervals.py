"""Confidence intervals for proportions, with the standard library only."""

import math
from collections.abc import Sequence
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


def clustered_proportion(clusters: Sequence[tuple[int, int]]) -> Proportion:
    """A share pooled over (count, n) clusters, such as each person's answers.

    A thousand answers by five people are worth less than a thousand by a thousand, so this is Wilson's interval at
    the effective sample size, with Korn and Graubard's allowance for few clusters.
    """
    clusters = [(count, n) for count, n in clusters if n]
    count, n, k = sum(count for count, _ in clusters), sum(n for _, n in clusters), len(clusters)
    if k < 2:
        return proportion(count, n)
    rate, variance = _pooled(clusters)
    effective = rate * (1 - rate) / variance * (1.96 / _student(k - 1)) ** 2 if variance else n
    effective = min(n, max(k, effective))
    return Proportion(count, n, rate, *wilson(rate * effective, effective))


def clustered_mean(clusters: Sequence[tuple[float, int]]) -> tuple[float, Interval]:
    """A mean pooled over two or more (sum, n) clusters, and its interval."""
    mean, variance = _pooled(clusters)
    half = _student(len(clusters) - 1) * math.sqrt(variance)
    return mean, Interval(mean - half, mean + half)


def _pooled(clusters: Sequence[tuple[float, int]]) -> tuple[float, float]:
    n, k = sum(size for _, size in clusters), len(clusters)
    mean = sum(total for total, _ in clusters) / n
    return mean, k / (k - 1) * sum((total - mean * size) ** 2 for total, size in clusters) / n**2


def _student(degrees: int) -> float:
    """The 97.5th percentile of Student's t, within 2% from two degrees of freedom up."""
    return 1.96 + 2.373 / degrees + 2.823 / degrees**2 + 2.556 / degrees**3 + 1.59 / degrees**4
