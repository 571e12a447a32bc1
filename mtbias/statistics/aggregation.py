"""From votes to a label for each item: by majority, or by Dawid and Skene's model of each rater's habits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mtbias.statistics.bootstrap import Floats
from mtbias.statistics.votes import Votes

NO_LABEL = -1
# Imagined votes in each row of a rater's confusion matrix. They lean towards the truth, so that someone who
# answered three items is taken for a fair rater and not for a perfect or a perverse one.
_PRIOR_RIGHT, _PRIOR_WRONG = 1.0, 0.25


@dataclass(frozen=True)
class Labels:
    """For each item, the index of its option, or NO_LABEL for a tie or no votes; and the support for the best."""

    option: NDArray[np.intp]
    confidence: Floats


def majority(votes: Votes) -> Labels:
    """The commonest answer. Confidence is its share of the item's votes."""
    return _best(votes, _shares(votes))


def dawid_skene(votes: Votes, *, rounds: int = 200, tolerance: float = 1e-5) -> Labels:
    """The likeliest answer, by expectation-maximisation from the majority. Confidence is its posterior."""
    belief = _shares(votes)
    if not len(votes):
        return _best(votes, belief)
    raters, options = len(votes.raters), len(votes.options)
    said = sparse.csr_array(
        (np.ones(len(votes)), (votes.item, votes.rater * options + votes.chosen.argmax(axis=1))),
        shape=(len(votes.items), raters * options),
    )
    heard = said.T.tocsr()
    prior = np.where(np.eye(options, dtype=bool), _PRIOR_RIGHT, _PRIOR_WRONG / max(options - 1, 1))
    answered = votes.sizes > 0
    for _ in range(rounds):
        confusion = (heard @ belief).reshape(raters, options, options) + prior  # Rater, answer given, truth.
        confusion /= confusion.sum(axis=1, keepdims=True)
        evidence = said @ np.log(confusion).reshape(-1, options) + np.log(belief.sum(axis=0) + _PRIOR_WRONG)
        updated = np.exp(evidence - evidence.max(axis=1, keepdims=True))
        updated *= (answered / updated.sum(axis=1))[:, np.newaxis]
        change, belief = np.abs(updated - belief).max(), updated
        if change < tolerance:
            break
    return _best(votes, belief)


def _shares(votes: Votes) -> Floats:
    if votes.several:
        raise ValueError("Aggregate a set of options one option at a time, with Votes.ticks")
    return votes.counts / np.maximum(votes.sizes, 1)[:, np.newaxis]


def _best(votes: Votes, support: Floats) -> Labels:
    if not support.size:
        return Labels(np.full(len(votes.items), NO_LABEL), np.zeros(len(votes.items)))
    top = support.max(axis=1)
    tied = (support >= top[:, np.newaxis] - 1e-9).sum(axis=1) > 1
    return Labels(np.where(tied | (votes.sizes == 0), NO_LABEL, support.argmax(axis=1)), top)
