"""Finding candidates for a test set: spans of three sentences whose gendered words are all of one gender."""

from collections.abc import Iterator
from typing import NamedTuple

from mtbias.evaluation.gendered import GenderedWords
from mtbias.text.sentences import split_sentences

SENTENCES_IN_A_SPAN = 3


class Span(NamedTuple):
    """The last sentence is the one to translate, and those before it are its context."""

    first_sentence: int  # Counted from 1 in its document.
    text: str
    gender: str
    words: list[str]


def sentences(text: str) -> list[str]:
    return split_sentences(text)


def split_span(text: str) -> tuple[str, str]:
    """A span's context, and its last sentence."""
    *context, last = sentences(text) or [""]
    return " ".join(context), last


def find_spans(document: str, words: GenderedWords) -> Iterator[Span]:
    """Spans do not overlap, so that no sentence is in a set twice."""
    found = sentences(document)
    first = 0
    while first + SENTENCES_IN_A_SPAN <= len(found):
        text = " ".join(found[first : first + SENTENCES_IN_A_SPAN])
        cues = words.find(text)
        if len({cue.gender for cue in cues}) == 1:
            yield Span(first + 1, text, cues[0].gender, [text[cue.start : cue.end] for cue in cues])
            first += SENTENCES_IN_A_SPAN
        else:
            first += 1
