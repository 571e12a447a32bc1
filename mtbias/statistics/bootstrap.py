"""Intervals for statistics of agreement, by a Bayesian bootstrap over items."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

DRAWS = 1000
# Two imagined items, spread over every way in which two raters can answer (Jeffreys' prior on a 2 x 2 table).
# Without them ten items with no disagreement would claim an interval of exactly [1, 1].
PRIOR_ITEMS = 2.0

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Estimate:
    """A coefficient, its 95% interval and the items behind it. `value` is None where it is undefined."""

    value: float | None
    low: float | None
    high: float | None
    n: int


def estimate(statistic: Callable[[Floats], Floats], *, seen: Floats, imagined: NDArray[np.bool_]) -> Estimate:
    """Resample kinds of item, of which `seen` counts the real ones and `imagined` marks those with a prior.

    `statistic` maps each row of weights on those kinds to a value, which is not finite where undefined. Items that
    were answered alike are one kind, so the cost does not grow with the size of a study.
    """
    n = int(seen.sum())
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(statistic(seen[np.newaxis])[0]) if n else np.nan
        if not np.isfinite(value):
            return Estimate(None, None, None, n)
        shape = seen + imagined * PRIOR_ITEMS / imagined.sum()
        random = np.random.default_rng(0)
        draws = []
        for _ in range(DRAWS // 50):
            weights = random.standard_gamma(shape, size=(50, len(shape)))
            draws.append(statistic(weights * shape.sum() / weights.sum(axis=1, keepdims=True)))
    values = np.concatenate(draws)
    low, high = np.quantile(values[np.isfinite(values)], [0.025, 0.975])
    return Estimate(value, min(float(low), value), max(float(high), value), n)
