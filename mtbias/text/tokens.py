"""Many texts as arrays of word numbers, so that work on a word is done once however often it occurs."""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from mtbias.text.keys import fold_variants, latin_digits

LONGEST_WORD = 64
_END = "\0"
_JOINERS = [0x00AD, 0x200C, 0x200D]
_CHARACTERS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Tokens:
    words: list[str]  # The search key of each distinct word as typed; two may be equal.
    ids: NDArray[np.int32]  # Every word of every text in order, as an index into `words`.
    offsets: NDArray[np.int64]  # Text i has ids[offsets[i]:offsets[i + 1]].

    @property
    def owners(self) -> NDArray[np.int32]:
        """For each of `ids`, the text that it is in."""
        return np.repeat(np.arange(len(self.offsets) - 1, dtype=np.int32), np.diff(self.offsets))


def tokenize(texts: Sequence[str]) -> Tokens:
    """Split texts into words, an order of magnitude faster than one at a time."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    end = numbers[_END]
    parts = [np.array([end], dtype=np.int32)]
    for batch in batches(texts, characters=_CHARACTERS_AT_ONCE):
        points = code_points(f" {_END} ".join([*(text.replace(_END, " ") for text in batch), ""]))
        found = _kept()[points].tobytes().decode("utf-32-le").split()
        parts.append(np.fromiter(map(numbers.__getitem__, found), dtype=np.int32, count=len(found)))
    ids = np.concatenate(parts)
    ends = np.flatnonzero(ids == end)
    typed = [word[:LONGEST_WORD] for word in numbers][1:]
    words = latin_digits(fold_variants("\n".join(typed)).casefold()).split("\n") if typed else []
    return Tokens(words=words, ids=ids[ids != end] - 1, offsets=ends - np.arange(len(ends)))


def batches(texts: Sequence[str], *, characters: int) -> Iterator[Sequence[str]]:
    """Consecutive runs of texts, each of about so many characters."""
    filled = np.cumsum(np.fromiter(map(len, texts), dtype=np.int64, count=len(texts)) + 1) // characters
    starts = [0, *(np.flatnonzero(np.diff(filled)) + 1).tolist()]
    for start, end in zip(starts, [*starts[1:], len(texts)], strict=True):
        if start < end:
            yield texts[start:end]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


@cache
def _kept() -> NDArray[np.uint32]:
    """For each code point, itself if it can be part of a word, and otherwise a space."""
    table = np.full(sys.maxunicode + 1, ord(" "), dtype="<u4")
    # The planes above hold no letters.
    kept = [point for point in range(0x32400) if unicodedata.category(chr(point)).startswith(("L", "M", "Nd"))]
    table[kept] = kept
    table[0xFE00:0xFE10] = ord(" ")  # Variation selectors, which emoji leave behind.
    table[[ord(_END), *_JOINERS]] = [ord(_END), *_JOINERS]
    return table
