"""The model-written, model-labelled sentences that the default scorer starts from (see data/sentences/README.md)."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

HELD_OUT = ("health", "sport", "technology", "travel")
"""Themes that are never fitted, so that they can measure how well quiet stereotypes are found."""


class Sentence(NamedTuple):
    text: str
    biased: bool
    theme: str
    register: str  # formal, spoken or banglish


@cache
def starter_sentences() -> tuple[Sentence, ...]:
    """Every sentence, theme by theme."""
    found = []
    folder = files("mtbias.bengali") / "data" / "sentences"
    for name in sorted(entry.name for entry in folder.iterdir() if entry.name.endswith(".txt")):
        register = ""
        for line in (folder / name).read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                register = line.strip("[]")
            elif line:
                found.append(Sentence(line[2:], {"+": True, "-": False}[line[0]], name.removesuffix(".txt"), register))
    return tuple(found)


def fitted_sentences() -> list[Sentence]:
    return [sentence for sentence in starter_sentences() if sentence.theme not in HELD_OUT]


def held_out_sentences() -> list[Sentence]:
    return [sentence for sentence in starter_sentences() if sentence.theme in HELD_OUT]
