"""Cohen's kappa, for pairs of raters."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from mtbias.statistics.bootstrap import Estimate, Floats, estimate
from mtbias.statistics.intervals import Proportion, proportion
from mtbias.statistics.votes import Votes


@dataclass(frozen=True)
class Pair:
    raters: tuple[Any, Any]
    kappa: Estimate
    agreement: Proportion
    """Items on which the two gave the very same answer."""


def cohen_kappa(votes: Votes, first: Any, second: Any) -> Pair:
    """Two raters, on the items that both answered. For sets of options, pooled over the options."""
    rows = [np.flatnonzero(votes.rater == list(votes.raters).index(rater)) for rater in (first, second)]
    _, mine, theirs = np.intersect1d(votes.item[rows[0]], votes.item[rows[1]], return_indices=True)
    left, right = votes.chosen[rows[0][mine]], votes.chosen[rows[1][theirs]]
    agreement = proportion(int((left == right).all(axis=1).sum()), len(left))
    if not left.size:
        return Pair((first, second), Estimate(None, None, None, len(left)), agreement)

    kinds, seen = np.unique(np.hstack([left, right]), axis=0, return_counts=True)
    answers = np.unique(np.vstack([left, right]), axis=0)[:12]
    prior = [np.concatenate([one, other]) for one in answers for other in answers]
    a, b = np.hsplit(np.vstack([kinds, prior]).astype(float), 2)

    def kappa(weights: Floats) -> Floats:
        n = weights.sum(axis=1, keepdims=True)
        p, q = weights @ a / n, weights @ b / n
        return 1 - (weights @ np.abs(a - b) / n).sum(axis=1) / (p * (1 - q) + q * (1 - p)).sum(axis=1)

    result = estimate(kappa, seen=np.concatenate([seen, np.zeros(len(prior))]), imagined=np.arange(len(a)) >= len(seen))
    return Pair((first, second), result, agreement)


def closest_pairs(votes: Votes, *, limit: int = 10) -> list[Pair]:
    """The pairs of raters who share most items, those first."""
    if not len(votes):
        return []
    answered = sparse.csr_array((np.ones(len(votes), dtype=np.int32), (votes.item, votes.rater)))
    shared = sparse.triu(answered.T @ answered, k=1).tocoo()
    order = np.lexsort((shared.col, shared.row, -shared.data))[:limit]
    return [cohen_kappa(votes, votes.raters[shared.row[index]], votes.raters[shared.col[index]]) for index in order]
