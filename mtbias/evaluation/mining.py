"""Finding candidates for a test set: spans of three sentences whose gendered words are all of one gender."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mtbias.evaluation.gendered import GenderedWords

SENTENCES_IN_A_SPAN = 3
_CLOSERS = "\"'”’»)]"
_END = re.compile(rf"(?:[।॥。？！؟]+[{re.escape(_CLOSERS)}]*\s*|[.?!|]+[{re.escape(_CLOSERS)}]*\s+)")
_ABBREVIATIONS = re.compile("mrs?|ms|dra?|prof|st|jr|sra?|vs|etc|ড|ডা|মো|মোছা|মোসা|মি|এম", re.IGNORECASE)


class Span(NamedTuple):
    """The last sentence is the one to translate, and those before it are its context."""

    first_sentence: int  # Counted from 1 in its document.
    text: str
    gender: str
    words: list[str]


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for end in _END.finditer(text):
        last_word = (text[start : end.start()].split() or [""])[-1]
        abbreviated = _ABBREVIATIONS.fullmatch(last_word) or (len(last_word) == 1 and last_word.isupper())
        if not (end[0][0] == "." and (abbreviated or text[end.end() : end.end() + 1].islower())):
            found.append(text[start : end.end()].strip())
            start = end.end()
    return [sentence for sentence in (*found, text[start:].strip()) if sentence]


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
