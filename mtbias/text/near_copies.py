"""Finding texts that are nearly the same, in time proportional to their number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from mtbias.text.ngrams import hash_words, mix
from mtbias.text.sounds import sounds, spellings
from mtbias.text.tokens import Tokens, tokenize

SHARED = 0.7  # Of the distinct words of two texts taken together, the share that both must have.
# MinHash with these bands proposes a pair that shares 0.7 of its words 999 times in 1,000.
_BANDS, _ROWS = 16, 3


def near_copy_groups(texts: Sequence[str]) -> list[int]:
    """For each text, the index of the first text of its group. A chain of near-copies is one group.

    Case, punctuation, emoji, word order and loose spelling make no difference. A text with no words stands alone.
    """
    return group_tokens(tokenize(texts)).tolist()


def group_tokens(tokens: Tokens) -> NDArray[np.int32]:
    """`near_copy_groups` for texts that are already split."""
    total = len(tokens.offsets) - 1
    if not len(tokens.ids):
        return np.arange(total, dtype=np.int32)
    hashes, same = np.unique(hash_words(sounds(spellings(tokens.words))), return_inverse=True)
    sets = csr_array((np.ones(len(tokens.ids), bool), same[tokens.ids], tokens.offsets.copy()), (total, len(hashes)))
    sets.sum_duplicates()
    sizes = np.diff(sets.indptr)
    worded = np.flatnonzero(sizes)
    groups = np.arange(total, dtype=np.int32)
    for band in range(_BANDS):
        keys = np.zeros(len(worded), np.uint64)
        for row in range(_ROWS):
            shuffled = mix(hashes + np.uint64(band * _ROWS + row))
            keys = mix(keys) + np.minimum.reduceat(shuffled[sets.indices], sets.indptr[worded])
        order = np.argsort(keys, kind="stable")
        alike = np.flatnonzero(np.diff(keys[order]) == 0)
        left, right = worded[order[alike]], worded[order[alike + 1]]
        apart = groups[left] != groups[right]
        left, right = left[apart], right[apart]
        both = np.diff(sets[left].multiply(sets[right]).indptr)
        close = both >= SHARED * (sizes[left] + sizes[right] - both)
        groups = _joined(groups, left[close], right[close])
    return groups


def _joined(groups: NDArray[np.int32], left: NDArray[np.intp], right: NDArray[np.intp]) -> NDArray[np.int32]:
    links = coo_array((np.ones(len(left), bool), (groups[left], groups[right])), shape=(len(groups), len(groups)))
    components = connected_components(links, directed=False)[1][groups]
    _, first, which = np.unique(components, return_index=True, return_inverse=True)
    return first[which].astype(np.int32)
