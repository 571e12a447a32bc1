"""Best-worst scaling: a score for each text from judgements of tuples, and how well it would repeat."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtbias.statistics.bootstrap import Estimate, Floats


class Judgement(NamedTuple):
    shown: Sequence[Hashable]
    best: Hashable
    worst: Hashable


@dataclass(frozen=True)
class Score:
    """(Times best - times worst) / appearances, from -1 to 1, with a 95% interval."""

    value: float
    low: float
    high: float
    appearances: int


@dataclass(frozen=True)
class SplitHalf:
    """The mean correlation between scores from two halves of the judgements, over `trials` random splits."""

    pearson: Estimate
    spearman: Estimate
    trials: int


class BestWorst:
    def __init__(self, judgements: Iterable[Judgement]) -> None:
        texts: dict[Hashable, int] = {}
        tuples: dict[frozenset[Hashable], int] = {}
        appearances, of_tuple = [], []
        for index, (shown, best, worst) in enumerate(judgements):
            if best not in shown or worst not in shown:
                raise ValueError(f"Judgement {index} chooses a text that it did not show")
            of_tuple.append(tuples.setdefault(frozenset(shown), len(tuples)))
            appearances += [
                (index, texts.setdefault(text, len(texts)), (text == best) - (text == worst)) for text in shown
            ]
        self._texts = list(texts)
        self._tuple = np.array(of_tuple, dtype=np.intp)
        self._judgement, self._text, self._points = np.array(appearances, dtype=np.intp).reshape(-1, 3).T

    def scores(self) -> dict[Any, Score]:
        n, total = self._sum(np.ones_like(self._points)), self._sum(self._points)
        # One imagined best and one worst keep the interval open for a text that always fared the same.
        centre = total / (n + 2)
        half = 1.96 * np.sqrt(((self._sum(self._points**2) + 2) / (n + 2) - centre**2) / (n + 2))
        value = total / n
        low, high = np.clip(centre - half, -1, value), np.clip(centre + half, value, 1)
        rows = zip(self._texts, value.tolist(), low.tolist(), high.tolist(), n.astype(int).tolist(), strict=True)
        return {text: Score(*row) for text, *row in rows}

    def split_half(self, *, trials: int = 100, seed: int = 0) -> SplitHalf:
        """Each tuple's judgements are dealt to two halves; texts that reach both are correlated."""
        random = np.random.default_rng(seed)
        results = []
        for _ in range(trials):
            side = self._deal(random)[self._judgement]
            counts = [self._sum(half) for half in (side, ~side)]
            both = (counts[0] > 0) & (counts[1] > 0)
            a, b = (
                self._sum(self._points * half)[both] / n[both] for half, n in zip((side, ~side), counts, strict=True)
            )
            if len(a) > 3 and np.ptp(a) and np.ptp(b):
                results.append((np.corrcoef(a, b)[0, 1], np.corrcoef(_ranks(a), _ranks(b))[0, 1], len(a)))
        if not results:
            return SplitHalf(Estimate(None, None, None, 0), Estimate(None, None, None, 0), 0)
        pearson, spearman, n = np.mean(results, axis=0)
        return SplitHalf(_fisher(pearson, round(n)), _fisher(spearman, round(n)), len(results))

    def _sum(self, values: NDArray[Any]) -> Floats:
        return np.bincount(self._text, weights=values, minlength=len(self._texts)).astype(float)

    def _deal(self, random: np.random.Generator) -> NDArray[np.bool_]:
        # Dealt alternately, tuple after tuple; a coin for each tuple decides which half gets an odd one out.
        order = np.argsort(self._tuple + random.random(len(self._tuple)))
        side = np.empty(len(order), dtype=bool)
        side[order] = np.arange(len(order)) % 2 == 0
        return side ^ (random.random(len(order)) < 0.5)[self._tuple]


def _ranks(values: Floats) -> Floats:
    _, position, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (ties.cumsum() - ties / 2)[position]


def _fisher(r: float, n: int) -> Estimate:
    z, half = np.arctanh(np.clip(r, -0.999999, 0.999999)), 1.96 / np.sqrt(n - 3)
    return Estimate(float(r), float(min(np.tanh(z - half), r)), float(max(np.tanh(z + half), r)), n)
