"""Intervals and tests for segments that share frames and roles, and so are not independent.

The variance is clustered both ways at once (Cameron, Gelbach and Miller 2011). No interval is narrower, and no
p-value smaller, than independent segments would give.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from mtbias.evaluation.audit.cases import Case
from mtbias.evaluation.differences import Estimate
from mtbias.statistics.intervals import wilson

Values = Mapping[Case, float]


def crossed_share(outcomes: Values) -> Estimate:
    """Wilson's interval at the effective number of segments."""
    from scipy.special import stdtrit

    n, rate = len(outcomes), sum(outcomes.values()) / len(outcomes)
    variance, degrees = _variance(_residuals(outcomes))
    effective: float = len({case.unit for case in outcomes})
    if variance > 1e-12:
        effective = min(n, rate * (1 - rate) / variance * (1.96 / float(stdtrit(degrees, 0.975))) ** 2)
    return Estimate(rate, *wilson(rate * effective, effective))


def crossed_difference(first: Values, second: Values, *, plain: Estimate) -> tuple[Estimate, float]:
    """The first mean less the second, and its p-value. `plain` is the same difference for independent segments."""
    from scipy.special import stdtr, stdtrit

    residuals = defaultdict(float, _residuals(first))
    for case, residual in _residuals(second).items():
        residuals[case] -= residual
    variance, degrees = _variance(residuals)
    if variance <= 1e-12:
        return plain, 0.0
    error = math.sqrt(variance)
    half = float(stdtrit(degrees, 0.975)) * error
    most = max(1.0, abs(plain.low), abs(plain.high))
    low, high = max(-most, min(plain.low, plain.value - half)), min(most, max(plain.high, plain.value + half))
    return Estimate(plain.value, low, high), float(2 * stdtr(degrees, -abs(plain.value) / error))


def _residuals(values: Values) -> dict[Case, float]:
    mean = sum(values.values()) / len(values)
    return {case: (value - mean) / len(values) for case, value in values.items()}


def _variance(residuals: Values) -> tuple[float, int]:
    """With its degrees of freedom, which the fewer of frames and roles decide."""
    (by_frame, frames), (by_role, roles), (by_both, _) = (
        _clustered([(getattr(case, key), residual) for case, residual in residuals.items()])
        for key in ("frame", "role", "unit")
    )
    clusters = min((count for count in (frames, roles) if count > 1), default=2)
    return max(by_frame, by_role, by_frame + by_role - by_both), clusters - 1


def _clustered(residuals: Sequence[tuple[object, float]]) -> tuple[float, int]:
    sums: dict[object, float] = defaultdict(float)
    for cluster, residual in residuals:
        sums[cluster] += residual
    count = len(sums)
    return (count / (count - 1) * sum(total**2 for total in sums.values()) if count > 1 else 0.0), count
