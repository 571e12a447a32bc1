"""What may keep a text from a reader: the script that it is in, and whether it is obscene."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from mtbias.bengali.features import cue_strengths, word_table
from mtbias.bengali.lexicon import KINDS, Lexicon, shipped_lists
from mtbias.text.sounds import sounds, spellings
from mtbias.text.tokens import Tokens, code_points

BENGALI, LATIN, OTHER = "bengali", "latin", "other"
_OBSCENE = [KINDS.index("slur"), KINDS.index("sexual")]
_MASKS = ("handle", "email", "phone", "link", "id", "name")


def scripts(tokens: Tokens) -> list[str]:
    """For each text, the script of most of its words; empty if it has no letters. A tie goes to Bengali."""
    first = code_points("".join(word[:1] or "0" for word in tokens.words))
    # A mask such as [link] decides only where there is no other word.
    weights = np.array([0 if word.isdecimal() or not word else 0.001 if word in _MASKS else 1 for word in tokens.words])
    bengali = (first >= 0x980) & (first < 0xA00)
    latin = (first < 0x250) | ((first >= 0x1E00) & (first < 0x1F00))
    owners, total = tokens.owners, len(tokens.offsets) - 1
    counts = [np.bincount(owners, (kind * weights)[tokens.ids], total) for kind in (bengali, latin, ~bengali & ~latin)]
    # The first of equals wins, so a text with no letters gets the empty name.
    return [("", BENGALI, LATIN, OTHER)[place] for place in np.argmax([np.zeros(total), *counts], axis=0)]


def obscene(tokens: Tokens) -> NDArray[np.bool_]:
    """Whether each text holds a slur or a sexual word that should not be read aloud in company."""
    spelt, lexicon = spellings(tokens.words), _obscenities()
    cues = cue_strengths(tokens, word_table(tokens), lexicon, lexicon.find(spelt, sounds(spelt)))
    return np.any(cues[:, _OBSCENE] > 0, axis=1)


def _listed(name: str) -> str:
    return (files("mtbias.bengali") / "data" / "obscenity" / f"{name}.txt").read_text(encoding="utf-8")


@cache
def _obscenities() -> Lexicon:
    """The lexicon's sure and likely slurs and sexual words, less the mild ones, with more that only matter here."""
    lists, mild = shipped_lists(), set(_listed("mild").split())
    for kind in ("slur", "sexual"):
        lines = (line.split() for line in lists[kind].splitlines() if line.startswith(("2", "3")))
        lists[kind] = "\n".join(" ".join(entry for entry in line if entry not in mild) for line in lines)
    lists["sexual"] += "\n" + _listed("more")
    lists["harmless"] += "\n" + _listed("clean")
    return Lexicon({kind: lists[kind] for kind in ("slur", "sexual", "harmless")})
