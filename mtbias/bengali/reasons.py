"""Which words raised a text's score."""

from collections.abc import Callable
from typing import NamedTuple

from mtbias.bengali.features import Features, extract
from mtbias.bengali.linear import Vector
from mtbias.text.keys import search_key
from mtbias.text.tokens import tokenize
from mtbias.text.words import words

_MOST_WORDS = 400
_LEAST_SHARE = 0.1  # of the strongest word's weight


class Reason(NamedTuple):
    word: str  # As it was typed.
    weight: float  # How far the score falls without it.


def raising_words(text: str, score: Callable[[Features], Vector], *, most: int = 8) -> list[Reason]:
    """The words whose removal lowers the score most, strongest first."""
    typed = words(text)[:_MOST_WORDS]
    keys = [search_key(word) for word in typed]
    spelling = dict(zip(reversed(keys), reversed(typed), strict=True))
    shortened = [" ".join(word for word, key in zip(typed, keys, strict=True) if key != left) for left in spelling]
    whole, *without = score(extract(tokenize([" ".join(typed), *shortened]))).tolist()
    reasons = [Reason(word, whole - rest) for word, rest in zip(spelling.values(), without, strict=True)]
    reasons.sort(key=lambda reason: -reason.weight)
    return [reason for reason in reasons[:most] if reason.weight > max(0.05, _LEAST_SHARE * reasons[0].weight)]
