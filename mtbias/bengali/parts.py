"""The part that each word plays in asserting, denying or reporting something about a gender (see data/grammar.txt)."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtbias.bengali.lexicon import KINDS, Found, Lexicon

LISTED = (
    "", "not", "is-not", "has-not", "only", "without", "all", "always", "means", "this", "such", "mine", "you",
    "someone", "they", "whoever", "people", "should", "need", "suits", "can", "is", "will", "though", "like", "than",
    "less", "more", "task", "for", "why", "what", "but", "says", "thinks", "saying", "notion", "false", "true",
    "injustice", "rights", "merit", "success", "good", "outside", "fault", "wanted", "women", "men",
    "person", "to",
)  # fmt: skip
PARTS = (
    *LISTED, "role", "morals", "looks", "insult", "obscene", "violence", "goodwill",
    # A gender as a class, as a bare noun, as one person, or as kin; and "women too", which is how a denial often goes.
    "class", "bare", "kin", "class-too",
    "event", "if", "doing", "number", "comma", "stop", "question", "quote", "start",
)  # fmt: skip
PART = {name: number for number, name in enumerate(PARTS)}
_OF_KIND = {
    "slur": "obscene", "sexual": "obscene", "violence": "violence", "morals": "morals", "looks": "looks",
    "women": "women", "men": "men", "gender-diverse": "men", "roles": "role", "traits": "fault", "abuse": "insult",
    "goodwill": "goodwill",
}  # fmt: skip
# These match `spellings`, in which শ and ষ are স, and long vowels are short.
_PLURAL = re.compile(
    r"(?<!^হিজ)(?<!^hij)(রা|দের|গো|গর|ra|de?r|go)(কে|ke)?[ইওio]?$|[িই]ন(ত.*)?$|অল|.জাত|.মানু|.লোক|.manu|^(wo)?mens?$|s$(?<!us)"
)
_ONE = re.compile(r"..(টা|টি|ডা|t[ai]|da)(র|কে|রে|য়|r|ke|re)?[ইওio]?$|গুল|gul")
_ENDINGS = re.compile(
    r"(?:(?P<event>(?<!^আ)(?<!^কা)(ছে|ছেন|ছি|ছিল|ছিলেন|ছিলাম)|..(লাম|লেন)|..chh?(e|en|i|ilo)|[ie]se)|(?P<to>..(তে|te)[ইi]?)"
    r"|(?P<if>.(লে|le)[ইi]?)|(?P<doing>^(করা|দেওয়া|দেয়া|রাখা|দেখা|তোলা|ধরা|নেওয়া|kora|de[yw]a|rakha))|(?P<number>^\d+))$"
)


class Parts(NamedTuple):
    part: NDArray[np.uint8]  # For each word, an index into PARTS.
    conditional: NDArray[np.bool_]  # Ends like "if it does", before which না negates only the condition.


def parts_of(spelt: Sequence[str], sounded: Sequence[str], found: Found) -> Parts:
    """`found` is what the lexicon made of the same words."""
    endings = [match.lastgroup or "" if (match := _ENDINGS.search(word)) else "" for word in spelt]
    names = list(endings)
    for word, cue in found.matches:
        name = _OF_KIND.get(KINDS[cue.kind], names[word])
        weak = cue.strength < 0.5
        if not (weak and name == "obscene"):
            names[word] = "kin" if weak and name in ("women", "men") else name
    for word, cue in _grammar().find(spelt, sounded).matches:
        names[word] = LISTED[cue.kind]
    for word, name in enumerate(names):
        if name in ("women", "men", "kin"):
            names[word] = _reference(spelt[word], kin=name == "kin")
    conditional = np.array([ending == "if" for ending in endings], dtype=bool)
    return Parts(np.array([PART[name] for name in names], dtype=np.uint8), conditional)


def _reference(spelt: str, *, kin: bool) -> str:
    """Whether a word for a gender speaks of all of them, or of someone."""
    if _PLURAL.search(spelt):
        return "class-too" if spelt.endswith(("রাও", "দেরও", "rao", "dero")) else "class"
    if _ONE.search(spelt):
        return "person"
    return "kin" if kin else "bare"


def grammar_text() -> str:
    return (files("mtbias.bengali") / "data" / "grammar.txt").read_text(encoding="utf-8")


@cache
def _grammar() -> Lexicon:
    _, *pieces = re.split(r"^\[(.*)\]$", grammar_text(), flags=re.MULTILINE)
    lists = {name: "3 " + " ".join(words.split()) for name, words in zip(pieces[::2], pieces[1::2], strict=True)}
    return Lexicon(lists, LISTED)
