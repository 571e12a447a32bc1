"""Hashing the character n-grams of many words at once. The hashes are the same on every machine and release."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mtbias.text.tokens import code_points

BITS = 20
BUCKETS = 1 << BITS
LONGEST = 5
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_IDEOGRAPH = 0x2E80
_WORDS_AT_ONCE = 20_000


def ngram_counts(words: Sequence[str], *, whole: Sequence[str]) -> csr_array:
    """A row for each word: its 2- to 5-grams, the edges marked, and one feature for its form in `whole`."""
    columns, sizes = [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
    for start in range(0, len(words), _WORDS_AT_ONCE):
        part = slice(start, start + _WORDS_AT_ONCE)
        found, size = _hash_ngrams(words[part], hash_words(whole[part]))
        columns.append(found)
        sizes.append(size)
    indices, offsets = np.concatenate(columns), np.cumsum(np.concatenate(sizes), dtype=np.int32)
    return csr_array((np.ones(len(indices), np.float32), indices, offsets), shape=(len(words), BUCKETS))


def hash_words(words: Sequence[str]) -> NDArray[np.uint64]:
    """64 well-mixed bits for each word."""
    if not words:
        return np.empty(0, np.uint64)
    points, starts, lengths = _laid_out(words)
    places = np.arange(len(points)) - np.repeat(starts, lengths)
    return mix(np.add.reduceat(mix(points + (places.astype(np.uint64) << np.uint64(32))), starts))


def mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64."""
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))


def _hash_ngrams(words: Sequence[str], whole: NDArray[np.uint64]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    points, starts, lengths = _laid_out(words)
    left = np.repeat(starts + lengths, lengths) - np.arange(len(points))
    buckets = np.empty((len(points), LONGEST), np.int32)
    wanted = left[:, None] > np.arange(LONGEST)
    # One letter says nothing, but one Chinese character is a word.
    wanted[:, 0] = points >= _FIRST_IDEOGRAPH
    rolling = np.zeros(len(points), np.uint64)
    for extra in range(LONGEST):
        rolling = (rolling + np.roll(points, -extra)) * _STEP
        buckets[:, extra] = rolling >> np.uint64(64 - BITS)
    buckets[starts, 0] = whole >> np.uint64(64 - BITS)
    wanted[starts, 0] = True
    return buckets[wanted], np.add.reduceat(wanted.ravel(), starts * LONGEST, dtype=np.int64)


def _laid_out(words: Sequence[str]) -> tuple[NDArray[np.uint64], NDArray[np.int64], NDArray[np.int64]]:
    """The code points of "<one><two>", and where each word starts and how long it is."""
    lengths = np.fromiter(map(len, words), dtype=np.int64, count=len(words)) + 2
    return code_points(f"<{'><'.join(words)}>").astype(np.uint64), np.cumsum(lengths) - lengths, lengths
