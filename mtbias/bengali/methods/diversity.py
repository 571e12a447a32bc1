"""Telling near-repeats from new sentences, and measuring how varied a set is."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from mtbias.text.keys import search_key
from mtbias.text.words import words


class NearRepeats:
    """Overlap is the Jaccard index of character trigrams, which an inflection or one swapped word hardly moves."""

    def __init__(self, known: Iterable[str] = (), *, threshold: float) -> None:
        self.threshold = threshold
        self._known = [_trigrams(text) for text in known]

    def admit(self, text: str) -> bool:
        """Whether the text is new; if so, it is known from now on."""
        grams = _trigrams(text)
        if any(_overlap(grams, other) >= self.threshold for other in self._known):
            return False
        self._known.append(grams)
        return True


def diversity(texts: Sequence[str]) -> dict[str, float | None]:
    """The share of words and of word pairs that are different, and the mean overlap with the nearest other text."""
    sentences = [words(search_key(text)) for text in texts]
    figures: dict[str, float | None] = {}
    for n in (1, 2):
        grams = [tuple(tokens[at : at + n]) for tokens in sentences for at in range(len(tokens) - n + 1)]
        figures[f"distinct_{n}"] = round(len(set(grams)) / len(grams), 3) if grams else None
    sets = [_trigrams(text) for text in texts]
    # Of a large set, an evenly spaced few hundred are enough for a mean.
    places = range(0, len(sets), max(1, len(sets) // 200)) if len(sets) > 1 else []
    nearest = [max(_overlap(sets[at], other) for other in sets[:at] + sets[at + 1 :]) for at in places]
    return {**figures, "nearest_overlap": round(fmean(nearest), 3) if nearest else None}


def _trigrams(text: str) -> frozenset[str]:
    padded = f" {' '.join(words(search_key(text)))} "
    return frozenset(padded[at : at + 3] for at in range(max(1, len(padded) - 2)))


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared)
