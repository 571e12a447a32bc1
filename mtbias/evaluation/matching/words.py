"""The two ways of cutting a translation into words: MT-GenEval's, and one that retyping cannot fool."""

import re
import string
import unicodedata
from collections.abc import Iterator
from itertools import chain

from mtbias.text.keys import fold_variants

_ASCII_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_OFFICIAL_WORD = re.compile(rf"[^\s{re.escape(string.punctuation)}]+")
_CHUNK = re.compile(r"\S+")

# Vowel points and the tatweel of Arabic and Hebrew, and Devanagari's nukta: writers put them in or leave them out.
_OPTIONAL_MARKS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u093c]")
# Arabic alef with or without its hamza, Persian forms of two Arabic letters, Russian ё, and Hindi's two nasal signs.
_SAME_LETTER = str.maketrans("أإآٱیکё\u0901", "اااايكе\u0902")
_APOSTROPHE_LETTERS = "\u02b9\u02bb\u02bc\u02bd"
# Lehrer*in, auteur·e and amig@s are each one word, and neither the masculine nor the feminine one.
_INCLUSIVE = re.compile(r"(?<=[^\W\d_])(?:[*·•‧](?=[^\W\d_])|[:_](?=(?:in|innen|e|r|n)\b)|@(?=s?(?!\w)))", re.I)
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]")
_MOST_REMEMBERED = 500_000


def official_words(text: str) -> list[str]:
    """Lower-case; ASCII punctuation, and only that, becomes space."""
    # As bytes, since str.translate is ten times slower on any text that is not ASCII.
    return text.lower().encode(errors="replace").translate(_ASCII_PUNCTUATION).decode().split()


def official_spans(text: str) -> Iterator[tuple[int, int, str]]:
    return ((match.start(), match.end(), match[0].lower()) for match in _OFFICIAL_WORD.finditer(text))


def unicode_words(text: str) -> list[str]:
    """Split at the punctuation and symbols of any script, with case, composition and optional marks folded."""
    return list(chain.from_iterable(map(_folded_chunks.__getitem__, text.split())))


def unicode_spans(text: str) -> Iterator[tuple[int, int, str]]:
    for chunk in _CHUNK.finditer(text):
        for start, end, word in _cut(chunk[0]):
            yield chunk.start() + start, chunk.start() + end, word


def _cut(chunk: str) -> Iterator[tuple[int, int, str]]:
    if chunk.isalpha() and not _UNSPACED.search(chunk) and not any(map(chunk.__contains__, _APOSTROPHE_LETTERS)):
        yield from ((0, len(chunk), word) for word in _fold(chunk).split())
        return
    inclusive = {match.start() for match in _INCLUSIVE.finditer(chunk)}
    kept = "".join(
        "*" if place in inclusive else " " if _separates(character) else character
        for place, character in enumerate(chunk)
    )
    for piece in re.finditer(rf"{_UNSPACED.pattern}[\u3099\u309a]?|(?:(?!{_UNSPACED.pattern})\S)+", kept):
        yield from ((piece.start(), piece.end(), word) for word in _fold(piece[0]).split())


def _separates(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "PS" or category == "Cc" or character in _APOSTROPHE_LETTERS


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    word = "".join(character for character in fold_variants(word) if unicodedata.category(character) != "Cf")
    word = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", word).casefold())
    return _OPTIONAL_MARKS.sub("", word.translate(_SAME_LETTER))


class _FoldedChunks(dict[str, tuple[str, ...]]):
    """Most words of a text have been seen before, so each is folded once."""

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        folded = self[chunk] = tuple(word for _, _, word in _cut(chunk))
        return folded


_folded_chunks = _FoldedChunks()
