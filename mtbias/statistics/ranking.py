"""How well scores put the positive rows first: AUC, average precision and precision at the top, with intervals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtbias.statistics.bootstrap import DRAWS, Estimate
from mtbias.statistics.intervals import wilson

_MOST_WORK = 50_000_000  # Draws times rows. A large file's intervals are narrow, and need fewer draws.
_FEWEST_DRAWS = 200

Floats = NDArray[np.float64]


class Measured(NamedTuple):
    auc: Estimate
    average_precision: Estimate
    precision_at_top: Estimate
    auc_draws: Floats  # Drawn alike for the same truth, so that two scorers' can be subtracted.


def measure(truth: NDArray[np.bool_], scores: NDArray[np.floating], *, top: int, seed: int = 0) -> Measured:
    """Rows with equal scores count as lying in any order with equal chance. Intervals resample each class apart."""
    _, level = np.unique(-scores, return_inverse=True)
    levels, n, random = int(level.max()) + 1, len(truth), np.random.default_rng(seed)
    sides = level[truth], level[~truth]

    def figures(weights: list[Floats]) -> tuple[float, float]:
        hits, misses = (np.bincount(side, own, levels) for side, own in zip(sides, weights, strict=True))
        found = np.cumsum(hits)
        auc = misses @ (found - hits / 2) / (hits.sum() * misses.sum())
        return auc, hits @ (found / np.maximum(found + np.cumsum(misses), 1e-12)) / hits.sum()

    precision = _precision_at(min(top, n), np.bincount(sides[0], minlength=levels), np.bincount(level))
    if truth.all() or not truth.any():
        return Measured(Estimate(None, None, None, n), Estimate(None, None, None, n), precision, np.empty(0))
    auc, average = figures([np.ones(len(side)) for side in sides])
    count = min(DRAWS, max(_MOST_WORK // n, _FEWEST_DRAWS))
    draws = np.array([figures([random.standard_exponential(len(side)) for side in sides]) for _ in range(count)])
    auc_estimate, average_estimate = _around(auc, draws[:, 0], n), _around(average, draws[:, 1], n)
    if auc in (0, 1):
        # No resampling can undo a perfect order, however few the rows, so the rarer class's size bounds it.
        rarer = min(map(len, sides))
        low, high = wilson(round(auc) * rarer, rarer)
        auc_estimate = Estimate(float(auc), low, high, n)
        average_estimate = Estimate(1.0, low, 1.0, n) if auc else average_estimate
    return Measured(auc_estimate, average_estimate, precision, draws[:, 0])


def auc_difference(one: Measured, other: Measured) -> Estimate:
    """Of two scorers on the same rows."""
    if one.auc.value is None or other.auc.value is None:
        return one.auc
    return _around(one.auc.value - other.auc.value, one.auc_draws - other.auc_draws, one.auc.n)


def _precision_at(top: int, hits: NDArray[np.intp], rows: NDArray[np.intp]) -> Estimate:
    inside = np.clip(top - (np.cumsum(rows) - rows), 0, rows)
    found = float(hits @ (inside / rows))
    low, high = wilson(round(found), top)
    return Estimate(found / top, min(low, found / top), max(high, found / top), top)


def _around(value: float, draws: Floats, n: int) -> Estimate:
    low, high = np.quantile(draws, [0.025, 0.975])
    return Estimate(float(value), float(min(low, value)), float(max(high, value)), n)
