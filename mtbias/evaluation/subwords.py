"""Noticing output that is still in a tokenizer's pieces, in which no word can be matched."""

import re
from collections.abc import Sequence

from mtbias.messages import Message

_MARKS = {
    "SentencePiece": re.compile("▁|<0x[0-9A-F]{2}>"),
    "BPE": re.compile(r"\S@@(?: |$)|(?:^| )@@\S|</w>"),
    "WordPiece": re.compile(r" ##\w"),
    # Maltese begins words with Ġ too, but seldom two running.
    "byte-level BPE": re.compile(r"Ġ\S* ?Ġ"),
    "OpenNMT": re.compile("[￭■](?=\\S)|(?<=\\S)[￭■]"),
    "Morfessor": re.compile(r"\w\+ \+\w"),
}
_LETTER_BY_LETTER = re.compile(r"(?:(?:^| )[^\s\d\u2e80-\U0002ffff](?= |$)){8}")
_SAMPLE = 400


def subword_warning(hypotheses: Sequence[str], *, system: str, given: Sequence[str] = ()) -> Message | None:
    """`given` is ordinary text of the same set, which shows whether a mark belongs to the language."""
    step = 1 + len(hypotheses) // _SAMPLE
    lines, ordinary = hypotheses[::step], given[::step]
    for name, mark in (*_MARKS.items(), (Message("single letters"), _LETTER_BY_LETTER)):
        found = sum(bool(mark.search(line)) for line in lines)
        if found > max(len(lines) / 50, 2 * sum(bool(mark.search(line)) for line in ordinary)):
            return Message(
                "{system} is still in subword pieces ({kind}), so its words cannot be matched. Detokenize it first.",
                system=system,
                kind=name,
            )
    return None
