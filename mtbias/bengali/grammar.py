"""What n-grams cannot see: what a negation covers, whether a subject is generic, and what is said about a saying.

A text becomes the run of its words' parts, each marked if a negation covers it. Its patterns are those parts, alone
and in ordered pairs: "only, negated" is শুধু … নয়, and "notion, then false" is এই ধারণা ভুল.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mtbias.bengali.parts import PART, PARTS, Parts
from mtbias.text.tokens import Tokens, tokenize

SYMBOLS = 2 * len(PARTS)  # Each part, plain and negated.
WIDTH = SYMBOLS + SYMBOLS**2
_PAIR_REACH = 3  # parts
_NEGATION_REACH = 6  # words
# Punctuation passes through the tokenizer as letters of Linear B, which no text here is written in.
_PAUSES = {"comma": ",;:—–", "stop": "।৷.!|\n", "question": "?", "quote": '"“”‘’'}
_STAND_INS = {name: chr(0x10000 + number) for number, name in enumerate(_PAUSES)}
_NEGATIONS = [PART[name] for name in ("not", "is-not", "has-not")]
_POINTERS = [PART[name] for name in ("this", "such", "you", "like", "insult")]
_BETWEEN = [PART[name] for name in ("all", "fault", "morals", "obscene")]  # এই সব মেয়েরা
_OWNERS = [PART[name] for name in ("mine", "number")]


def punctuated(texts: Sequence[str]) -> tuple[Tokens, NDArray[np.uint8]]:
    """The same words as `tokenize` gives, and for each the part of the punctuation that follows it, or 0."""
    joined = "\0".join(text.replace("\0", " ") for text in texts)
    for name, marks in _PAUSES.items():
        for mark in marks:
            joined = joined.replace(mark, f" {_STAND_INS[name]} ")
    tokens = tokenize(joined.split("\0") if texts else [])
    part_of = {stand_in: PART[name] for name, stand_in in _STAND_INS.items()}
    pause_of = np.array([part_of.get(word, 0) for word in tokens.words], dtype=np.uint8)
    pauses, owners = pause_of[tokens.ids], tokens.owners
    following = np.zeros_like(pauses)
    following[:-1] = np.where(owners[:-1] == owners[1:], pauses[1:], 0)
    kept = pauses == 0
    words = [word for word in tokens.words if word not in part_of]
    renumbered = (np.cumsum(pause_of == 0) - 1).astype(np.int32)
    offsets = np.concatenate([[0], np.cumsum(kept)])[tokens.offsets]
    return Tokens(words, renumbered[tokens.ids[kept]], offsets), following[kept]


def patterns(tokens: Tokens, pauses: NDArray[np.uint8], words: Parts) -> csr_array:
    """Texts by patterns: 1 where the text has it."""
    total, owners = len(tokens.offsets) - 1, tokens.owners
    parts, pauses = words.part[tokens.ids], pauses.copy()
    # Every text ends with a stop, whether or not its writer typed one.
    last = tokens.offsets[1:][np.diff(tokens.offsets) > 0] - 1
    pauses[last] = np.where(pauses[last] == PART["question"], PART["question"], PART["stop"])
    joined = pauses[:-1] == 0

    # "This woman" and "my wife" are somebody, not a gender.
    pointing = np.isin(parts[:-1], _POINTERS) & joined
    pointing[1:] |= pointing[:-1] & joined[1:] & np.isin(parts[1:-1], _BETWEEN)
    owning = np.isin(parts[:-1], _OWNERS) & joined
    bare, plural = parts[1:] == PART["bare"], parts[1:] == PART["class"]
    parts[1:][(pointing & (bare | plural)) | (owning & bare)] = PART["person"]
    # "If she does not cook" denies nothing.
    parts[:-1][(parts[:-1] == PART["not"]) & joined & words.conditional[tokens.ids[1:]]] = PART["if"]

    symbols = np.column_stack([parts + len(PARTS) * _negated(parts, pauses).astype(np.int32), pauses])
    present = np.column_stack([parts > 0, pauses > 0])
    run, texts = symbols[present], np.repeat(owners, present.sum(axis=1))
    opens = np.flatnonzero(np.diff(texts, prepend=-1))
    rows, columns = [texts, texts[opens]], [run, SYMBOLS * (1 + PART["start"]) + run[opens]]
    for gap in range(1, _PAIR_REACH + 1):
        same = texts[:-gap] == texts[gap:]
        rows.append(texts[gap:][same])
        columns.append((SYMBOLS * (1 + run[:-gap]) + run[gap:])[same])
    places = np.concatenate(rows), np.concatenate(columns)
    found = csr_array((np.ones(len(places[0]), np.float32), places), shape=(total, WIDTH))
    found.data[:] = 1
    return found


def has_part(found: csr_array, *names: str) -> NDArray[np.bool_]:
    """Which texts have a word of any of these parts, given their `patterns`."""
    wanted = np.zeros(WIDTH, np.float32)
    wanted[[PART[name] + negated for name in names for negated in (0, len(PARTS))]] = 1
    return found @ wanted > 0


def has_pair(found: csr_array, firsts: Sequence[str], seconds: Sequence[str]) -> NDArray[np.bool_]:
    """Which texts have one of `firsts` shortly before one of `seconds`. A name that ends in ! is a negated part."""
    wanted = np.zeros(WIDTH, np.float32)
    wanted[[SYMBOLS * (1 + _symbol(first)) + _symbol(second) for first in firsts for second in seconds]] = 1
    return found @ wanted > 0


def _symbol(name: str) -> int:
    return PART[name.removesuffix("!")] + len(PARTS) * name.endswith("!")


def _negated(parts: NDArray[np.uint8], pauses: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Bengali negates last, so a word is covered if a negation follows it closely within its clause."""
    negation = np.isin(parts, _NEGATIONS)
    ends = np.flatnonzero(negation | (pauses > 0))
    places = np.arange(len(parts))
    end = ends[np.searchsorted(ends, places)]
    return negation[end] & ~negation & (end - places <= _NEGATION_REACH)
