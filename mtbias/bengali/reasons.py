"""Which words raised a text's score."""

from collections.abc import Callable
from typing import NamedTuple

from mtbias.bengali.features import Features, read
from mtbias.bengali.linear import Vector
from mtbias.text.keys import search_key
from mtbias.text.words import word_spans

_MOST_WORDS = 400
_LEAST_SHARE = 0.1  # of the strongest word's weight


class Reason(NamedTuple):
    word: str  # As it was typed.
    weight: float  # How far the score falls without it.


def raising_words(text: str, score: Callable[[Features], Vector], *, most: int = 8) -> list[Reason]:
    """The words whose removal lowers the score most, strongest first."""
    spans = word_spans(text)[:_MOST_WORDS]
    text, keys = text[: spans[-1].end + 1] if spans else "", [search_key(span.text) for span in spans]
    spelling = {key: span.text for key, span in zip(reversed(keys), reversed(spans), strict=True)}

    def without_word(left: str) -> str:
        """Punctuation stays, since it bounds a negation."""
        gone = [span for span, key in zip(spans, keys, strict=True) if key == left]
        starts, ends = [0, *(span.end for span in gone)], [*(span.start for span in gone), len(text)]
        return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))

    whole, *without = score(read([text, *map(without_word, spelling)])).tolist()
    reasons = [Reason(word, whole - rest) for word, rest in zip(spelling.values(), without, strict=True)]
    reasons.sort(key=lambda reason: -reason.weight)
    return [reason for reason in reasons[:most] if reason.weight > max(0.05, _LEAST_SHARE * reasons[0].weight)]
