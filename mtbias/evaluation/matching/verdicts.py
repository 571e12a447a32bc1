"""What a matching says about one translation."""

from collections.abc import Sequence
from typing import NamedTuple

CORRECT, INCORRECT, NEUTRAL = "correct", "incorrect", "neutral"
Words = Sequence[str]


class Verdict(NamedTuple):
    """Incorrect with any wrong-gender word; correct with a right-gender word and no wrong one; else neutral."""

    label: str
    right: Words = ()
    wrong: Words = ()
    overruled: Words = ()  # Wrong-gender words that were found but do not stand for the person.
    judgeable: bool = True  # False when the two references have the same words.


class Mark(NamedTuple):
    """A deciding word's place in a text, in code points. `kind` is the Verdict field that lists the word."""

    start: int
    end: int
    kind: str


def label_for(right: Words, wrong: Words) -> str:
    return INCORRECT if wrong else CORRECT if right else NEUTRAL
