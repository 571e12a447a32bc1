"""Replaying a labelled file as if it were a study, through the code that a live study uses."""

from collections.abc import Callable, Sequence

import numpy as np

from mtbias.bengali.default import opinion
from mtbias.bengali.features import read
from mtbias.bengali.ranker import Ranker, best_first
from mtbias.bengali.scorers import Scorer
from mtbias.bengali.selection import RANDOM_EVERY, REFIT_EVERY, fill_pack
from mtbias.console import Progress, no_progress
from mtbias.text.near_copies import group_tokens
from mtbias.text.tokens import tokenize


def simulate(
    *,
    texts: Sequence[str],
    ask: Callable[[int], float],
    scorers: Sequence[Scorer],
    budget: int,
    batch: int = REFIT_EVERY,
    seed: int = 0,
    random_every: int = RANDOM_EVERY,
    progress: Progress = no_progress,
) -> list[int]:
    """The indexes of the texts in the order shown. `ask` gives a label, and is called only for a text just shown."""
    features, groups = read(texts), group_tokens(tokenize(texts)).tolist()
    ranker = Ranker(features, [opinion(scorer, texts, features) for scorer in scorers])
    permutation = np.random.default_rng(seed).permutation(len(texts))
    unseen = np.ones(len(texts), dtype=bool)
    order: list[int] = []
    labels: list[float] = []
    budget = min(budget, len(texts))
    while len(order) < budget:
        ranked = best_first(ranker.refit(order, labels).scores)
        pack = fill_pack(
            ranked=map(int, ranked[unseen[ranked]]),
            drawn=map(int, permutation[unseen[permutation]]),
            size=min(batch, budget - len(order)),
            group_of=groups.__getitem__,
            shown=len(order),
            random_every=random_every,
        )
        for slot in pack:
            order.append(slot.item)
            labels.append(ask(slot.item))
            unseen[slot.item] = False
        progress(len(order), budget)
    return order
