"""What the n-gram scorers see of a text: its words, their character n-grams, and the lexicon's cues.

Texts by n-grams would be a matrix of hundreds of entries a text. It is kept as two small factors instead, texts by
words and words by n-grams, so that scoring is two cheap products and each distinct word is analysed once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import block_diag, csr_array, vstack

from mtbias.bengali import grammar, parts
from mtbias.bengali.lexicon import KINDS, Cue, Found, Lexicon, shipped_lexicon
from mtbias.text.ngrams import BUCKETS, ngram_counts
from mtbias.text.sounds import sounds, spellings
from mtbias.text.tokens import Tokens

VERSION = 1  # Raise it when a change here or in mtbias.text would give saved weights another meaning.


@dataclass(frozen=True)
class Features:
    words: csr_array  # Texts by words: 1 where the text has the word.
    ngrams: csr_array  # Words by hashed n-grams.
    cues: NDArray[np.float32]  # Texts by the lexicon's kinds, from 0 to 1.
    patterns: csr_array | None = None  # Texts by patterns of grammar; only `read` finds them.

    def __len__(self) -> int:
        return len(self.cues)

    def take(self, rows: NDArray[np.intp]) -> "Features":
        """Only these texts, and only the words that they use."""
        words = self.words[rows]
        used = np.flatnonzero(np.bincount(words.indices, minlength=words.shape[1]))
        patterns = None if self.patterns is None else self.patterns[rows]
        return Features(words[:, used], self.ngrams[used], self.cues[rows], patterns)

    def followed_by(self, other: "Features") -> "Features":
        """These texts and then the other's."""
        both = self.patterns is not None and other.patterns is not None
        return Features(
            block_diag([self.words, other.words], format="csr"),
            vstack([self.ngrams, other.ngrams], format="csr"),
            np.vstack([self.cues, other.cues]),
            vstack([self.patterns, other.patterns], format="csr") if both else None,
        )

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Plain arrays to save. Every entry of the sparse ones is 1, so only their places are needed."""
        arrays = {
            "words": self.words.indices,
            "word_offsets": self.words.indptr,
            "ngrams": self.ngrams.indices,
            "ngram_offsets": self.ngrams.indptr,
            "cues": self.cues,
        }
        if self.patterns is not None:
            arrays |= {"patterns": self.patterns.indices, "pattern_offsets": self.patterns.indptr}
        return arrays

    @classmethod
    def from_arrays(cls, saved: Mapping[str, NDArray[Any]]) -> "Features":
        ngrams = _ones(saved["ngrams"], saved["ngram_offsets"], BUCKETS)
        patterns = _ones(saved["patterns"], saved["pattern_offsets"], grammar.WIDTH) if "patterns" in saved else None
        return cls(_ones(saved["words"], saved["word_offsets"], ngrams.shape[0]), ngrams, saved["cues"], patterns)


def extract(tokens: Tokens) -> Features:
    return _extract(tokens, None)


def read(texts: Sequence[str]) -> Features:
    """`extract`, and the patterns of grammar too, which need the punctuation that tokens leave out."""
    return _extract(*grammar.punctuated(texts))


def _extract(tokens: Tokens, pauses: NDArray[np.uint8] | None) -> Features:
    spelt = spellings(tokens.words)
    sounded = sounds(spelt)
    words, found = word_table(tokens), shipped_lexicon().find(spelt, sounded)
    cues = cue_strengths(tokens, words, shipped_lexicon(), found)
    patterns = None
    if pauses is not None:
        patterns = grammar.patterns(tokens, pauses, parts.parts_of(spelt, sounded, found))
    return Features(words, ngram_counts(sounded, whole=spelt), cues, patterns)


def word_table(tokens: Tokens) -> csr_array:
    """Texts by words: 1 where the text has the word."""
    words = _ones(tokens.ids.copy(), tokens.offsets.astype(np.int32), len(tokens.words))
    words.sum_duplicates()
    words.data[:] = 1
    return words


def cue_strengths(tokens: Tokens, words: csr_array, lexicon: Lexicon, found: Found) -> NDArray[np.float32]:
    """Texts by kinds, from 0 to 1, given what the lexicon found among their words."""
    singles = _evidence([one.cue for one in found.matches], [one.word for one in found.matches], len(tokens.words))
    evidence = (words @ singles + _phrase_evidence(tokens, found, lexicon.phrases)).toarray()
    return -np.expm1(-evidence).astype(np.float32)


def _ones(columns: NDArray[np.int32], offsets: NDArray[np.int32], width: int) -> csr_array:
    return csr_array((np.ones(len(columns), np.float32), columns, offsets), shape=(len(offsets) - 1, width))


def _evidence(cues: list[Cue], rows: list[int], total: int) -> csr_array:
    """Strengths in a form that adds up: two cues of 0.6 make 0.84, and no number of them passes 1."""
    values = -np.log1p(-np.array([cue.strength for cue in cues]))
    return csr_array((values, (rows, [cue.kind for cue in cues])), shape=(total, len(KINDS)))


def _phrase_evidence(tokens: Tokens, found: Found, phrases: list[Cue]) -> csr_array:
    first, second = (_halves(found, place, (len(tokens.words), len(phrases))) for place in (0, 1))
    owners = tokens.owners
    opens, closes = np.diff(first.indptr) > 0, np.diff(second.indptr) > 0
    at = np.flatnonzero(opens[tokens.ids[:-1]] & closes[tokens.ids[1:]] & (owners[:-1] == owners[1:]))
    pair, phrase = first[tokens.ids[at]].multiply(second[tokens.ids[at + 1]]).nonzero()
    shape = (len(tokens.offsets) - 1, len(phrases))
    present = csr_array((np.ones(len(pair), bool), (owners[at[pair]], phrase)), shape=shape)
    return present @ _evidence(phrases, list(range(len(phrases))), len(phrases))


def _halves(found: Found, place: int, shape: tuple[int, int]) -> csr_array:
    pairs = np.array([(word, half.phrase) for word, half in found.halves if half.place == place], int).reshape(-1, 2)
    return csr_array((np.ones(len(pairs), bool), (pairs[:, 0], pairs[:, 1])), shape=shape)
