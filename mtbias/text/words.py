"""Words, in any script. Python's `\\w` and `\\b` break a Bengali word at every vowel sign."""

from typing import NamedTuple

import regex

_WORD = regex.compile(
    r"[\p{L}\p{Nd}](?:[\p{L}\p{M}\p{Nd}\u00ad\u200c\u200d]*[\p{L}\p{M}\p{Nd}])?(?:(?<=\u09cd)\u200d)?"
)


class Span(NamedTuple):
    """A stretch of a text in code points, the end excluded."""

    start: int
    end: int
    text: str


def words(text: str) -> list[str]:
    """The words of a text as they were typed, with their vowel signs and joiners."""
    return _WORD.findall(text)


def word_spans(text: str) -> list[Span]:
    """The words of a text and where each stands."""
    return [Span(match.start(), match.end(), match[0]) for match in _WORD.finditer(text)]
