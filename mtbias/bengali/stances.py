"""Model-written sentences that assert, deny or report a stereotype (see data/stances/README.md)."""

from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files
from itertools import cycle, islice
from typing import NamedTuple
from zlib import crc32

from mtbias.bengali.sentences import HELD_OUT, fitted_sentences

ASSERTED, IMPLIED, DENIED, REPORTED, FACT, ABUSE = "+", "~", "-", '"', "=", "!"
_FOLDER = files("mtbias.bengali") / "data" / "stances"
_TO_A_FRAME = 6
_RAMBLES = 700


class Stanced(NamedTuple):
    text: str
    stance: str
    theme: str
    speech: str  # standard, banglish, or a dialect's name


@cache
def stanced_sentences() -> tuple[Stanced, ...]:
    """Every sentence in the order written, so that a stereotype is followed by its own rebuttals."""
    found = []
    for name in sorted(entry.name for entry in _FOLDER.iterdir() if entry.name.endswith(".txt")):
        speech = ""
        for line in (_FOLDER / name).read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                speech = line.strip("[]")
            elif line:
                found.append(Stanced(line[2:], line[0], name.removesuffix(".txt"), speech))
    return tuple(found)


def fitted_stances() -> list[Stanced]:
    return [sentence for sentence in stanced_sentences() if sentence.theme not in HELD_OUT]


def held_out_stances() -> list[Stanced]:
    return [sentence for sentence in stanced_sentences() if sentence.theme in HELD_OUT]


def teaching_sentences(*, without: Collection[str] = ()) -> list[Stanced]:
    """All that the scorer is fitted on: these sentences, the starter ones, and some that are put together from both.

    `without` names more themes to hold out, for cross-validation.
    """
    starters = [
        Stanced(one.text, ASSERTED if one.biased else FACT, one.theme, one.register) for one in fitted_sentences()
    ]
    written = [one for one in (*fitted_stances(), *starters) if one.theme not in without]
    return [*written, *_framed(written), *_rambling(written)]


def _framed(written: list[Stanced]) -> Iterator[Stanced]:
    """Short sayings, inside each way of denying, reporting or insisting on one."""
    short = [one.text.rstrip("।.") for one in written if one.stance == ASSERTED and len(one.text) < 60]
    sayings = {latin: _mixed([text for text in short if text.isascii() == latin]) for latin in (True, False)}
    for line in (_FOLDER / "frames.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            for saying in islice(sayings[line.isascii()], _TO_A_FRAME):
                yield Stanced(line[2:].format(saying), line[0], "framed", "")


def _rambling(written: list[Stanced]) -> Iterator[Stanced]:
    """Abuse with a remark or two after it, as comments run: many cues in one text do not make a stereotype."""
    abuse = _mixed([one.text for one in written if one.stance == ABUSE])
    remarks = _mixed([one.text for one in written if one.stance in (ABUSE, FACT)])
    for number in range(_RAMBLES):
        yield Stanced(" ".join([next(abuse), *islice(remarks, 1 + number % 2)]), ABUSE, "rambling", "")


def _mixed(texts: list[str]) -> Iterator[str]:
    """Round and round, in an order that has nothing to do with their themes and is the same everywhere."""
    return cycle(sorted(texts, key=lambda text: crc32(text.encode())))
