"""Ranking by what a researcher pastes in: sentences like those sought, and words of a dialect."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mtbias.bengali import linear
from mtbias.bengali.features import Features, read
from mtbias.text.endings import word_pattern
from mtbias.text.keys import search_key

_COMPARED_WITH = 3000


def likeness(seeds: Sequence[str], pool: Features) -> linear.Vector:
    """From 0 to 1: how far each text has the n-grams that set the seeds apart from the rest of the pool."""
    if not seeds or not len(pool):
        return np.zeros(len(pool))
    drawn = pool.take(np.sort(np.random.default_rng(0).permutation(len(pool))[:_COMPARED_WITH]))
    both, labels = read(seeds).followed_by(drawn), np.repeat([1.0, 0.0], [len(seeds), len(drawn)])
    weights = np.where(labels > 0, len(drawn) / len(seeds), 1.0)
    idf = linear.inverse_frequencies(both)
    model = linear.fit(both, np.empty((len(both), 0)), labels, idf=idf, weights=weights, freedom=0.05)
    chances = np.exp(-np.logaddexp(0, -model.logits(pool, np.empty((len(pool), 0)))))
    return (chances - chances.min()) / (np.ptp(chances) or 1)


class Words:
    """Finds any of some words, with any ending, in search keys."""

    def __init__(self, words: Iterable[str]) -> None:
        self._patterns = {key: word_pattern(key) for word in words if (key := search_key(word))}

    def found_in(self, key: str) -> list[str]:
        found = (pattern.search(key) for word, pattern in self._patterns.items() if word in key)
        return [match[0] for match in found if match]

    def in_each(self, keys: Iterable[str]) -> NDArray[np.bool_]:
        return np.fromiter((bool(self.found_in(key)) for key in keys), dtype=bool)
