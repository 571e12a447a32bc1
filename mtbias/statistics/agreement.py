"""Krippendorff's alpha, Fleiss' kappa and raw agreement, among any number of raters.

For sets of options the distance between two answers is the number of options on which they differ, so that
{caste, religion} nearly agrees with {caste}. With one option to an answer that is the usual nominal distance.
"""

from collections.abc import Callable

import numpy as np

from mtbias.statistics.bootstrap import Estimate, Floats, estimate
from mtbias.statistics.votes import Votes

Statistic = Callable[[Floats, Floats, Floats], Floats]
"""Of weights (draws by kinds of item), counts (kinds by options) and the raters of each kind."""

_IMAGINED_OPTIONS = 12


def alpha(votes: Votes, *, ordinal: bool = False) -> Estimate:
    """Krippendorff's alpha. Undefined when no item has two votes, or all who shared an item gave the one answer."""
    if ordinal and votes.several:
        raise ValueError("Sets of options have no order")
    return _estimate(_ordinal_alpha if ordinal else _nominal_alpha, votes)


def fleiss_raters(votes: Votes) -> int:
    """Fleiss' kappa needs equally many raters on each item: the number, from two up, that covers most votes."""
    covered = np.bincount(votes.sizes, weights=votes.sizes, minlength=3)
    return int(covered[2:].argmax()) + 2


def fleiss_kappa(votes: Votes) -> Estimate:
    """Fleiss' kappa on the items that have exactly `fleiss_raters` votes."""
    return _estimate(_fleiss, votes.where(votes.sizes[votes.item] == fleiss_raters(votes)))


def raw_agreement(votes: Votes) -> Estimate:
    """The chance that two raters of an item agree, averaged over items. For sets: that they agree on an option."""
    differing = len(votes.options) / 2 if votes.several else 1

    def statistic(weights: Floats, counts: Floats, sizes: Floats) -> Floats:
        return 1 - weights @ (_unlike_pairs(counts, sizes) / (sizes * (sizes - 1))) / weights.sum(axis=1) / differing

    return _estimate(statistic, votes)


def _unlike_pairs(counts: Floats, sizes: Floats) -> Floats:
    """For each row, the ordered pairs of votes of which the first chose an option and the second did not."""
    return (counts * (sizes[:, np.newaxis] - counts)).sum(axis=1)


def _nominal_alpha(weights: Floats, counts: Floats, sizes: Floats) -> Floats:
    observed = weights @ (_unlike_pairs(counts, sizes) / (sizes - 1))
    total = weights @ sizes
    return 1 - observed * (total - 1) / _unlike_pairs(weights @ counts, total)


def _ordinal_alpha(weights: Floats, counts: Floats, sizes: Floats) -> Floats:
    # Krippendorff's ordinal distance is the squared difference of mid-ranks.
    margins, total = weights @ counts, weights @ sizes
    ranks = margins.cumsum(axis=1) - margins / 2
    ranks -= total[:, np.newaxis] / 2  # Centred, so that the sums below do not cancel.
    spread = (ranks**2 @ counts.T) * sizes - (ranks @ counts.T) ** 2
    observed = (weights * spread / (sizes - 1)).sum(axis=1)
    return 1 - observed * (total - 1) / (total * (margins * ranks**2).sum(axis=1))


def _fleiss(weights: Floats, counts: Floats, sizes: Floats) -> Floats:
    observed = weights @ (_unlike_pairs(counts, sizes) / (sizes - 1))
    total = weights @ sizes
    return 1 - observed * total / _unlike_pairs(weights @ counts, total)


def _estimate(statistic: Statistic, votes: Votes) -> Estimate:
    shared = votes.sizes >= 2
    if not shared.any() or not votes.options:
        return Estimate(None, None, None, 0)
    kinds, seen = np.unique(np.column_stack([votes.sizes, votes.counts])[shared], axis=0, return_counts=True)
    prior = _imagined_items(votes)
    table = np.vstack([kinds, prior]).astype(float)
    return estimate(
        lambda weights: statistic(weights, table[:, 1:], table[:, 0]),
        seen=np.concatenate([seen, np.zeros(len(prior))]),
        imagined=np.arange(len(table)) >= len(kinds),
    )


def _imagined_items(votes: Votes) -> Floats:
    """Rows of (raters, counts) for each ordered pair of the commonest answers."""
    used = votes.counts.sum(axis=0)
    commonest = np.argsort(-used, kind="stable")[: np.clip((used > 0).sum(), 2, _IMAGINED_OPTIONS)]
    answers = list(np.eye(len(used))[commonest])
    if votes.several or len(answers) == 1:
        answers.append(np.zeros(len(used)))  # None of the known options.
    return np.array([np.concatenate([[2], first + second]) for first in answers for second in answers])
