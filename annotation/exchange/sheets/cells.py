"""An answer's value from a cell, as a person types it or as Uthan exported it."""

import re
from functools import lru_cache
from typing import Any

import orjson

from annotation.design.parts import WRITTEN, Question
from mtbias.errors import UserError
from mtbias.text.files import cell_text, parse_number
from mtbias.text.files.values import is_missing, parse_yes_no
from mtbias.text.keys import search_key

_UNSURE = {"?", "unsure", "not sure", "don't know", "dont know", "dk", "জানি না", "নিশ্চিত নই"}


def value_of(question: Question, cell: Any, *, text: str, exported: bool) -> Any:
    """None for a cell that gives no answer. What this returns has yet to be checked against the item."""
    written = cell_text(cell)
    if not written.strip():
        return None
    if question.type in WRITTEN:
        return _json(question, cell) if exported and written.startswith('{"clip"') else written
    if is_missing(written) and not any(_key(written) in keys for keys in _spellings(question).values()):
        return [] if question.type == "multi" and _key(written) == "none" else None
    if question.type in ("choice", "scale"):
        return option_named(question, written)
    if written.lstrip()[0] in "[{" or (exported and question.type == "pair"):
        return _json(question, cell)
    if question.type == "multi":
        return _options_named(question, written)
    if question.type == "spans":
        return [_span(question, words.strip(), text) for words in written.split("|") if words.strip()]
    places = [_place(question, part) for part in re.split(r"[\s,;|/-]+", written.strip())]
    if len(places) != (1 if question.type == "pair" else 2):
        wanted = "one text, like A" if question.type == "pair" else "the best and then the worst, like B D"
        raise UserError('"{name}" takes {wanted}', name=question.name, wanted=wanted)
    return places[0] if question.type == "pair" else {"best": places[0], "worst": places[1]}


def option_named(question: Question, written: str) -> str:
    """The option with this value, or this label in any language. Yes and no may be 1 and 0."""
    if written in question.option_values:
        return written
    key = _key(written)
    by_value = [value for value in question.option_values if _key(value) == key]
    if len(found := by_value or [value for value, keys in _spellings(question).items() if key in keys]) == 1:
        return found[0]
    if (number := parse_number(written)) is not None:
        found = [value for value in question.option_values if parse_number(value) == number]
    if not found and (yes := parse_yes_no(written)) is not None and {"yes", "no"} <= set(question.option_values):
        found = ["yes" if yes else "no"]
    if not found and key in _UNSURE:
        found = list(question.unsure_values)
    if len(found) != 1:
        known = ", ".join(question.option_values)
        raise UserError(
            '"{value}" is not an option of "{name}", which has {known}',
            value=written[:40],
            name=question.name,
            known=known,
        )
    return found[0]


@lru_cache(maxsize=4096)
def _key(written: str) -> str:
    return search_key(written).rstrip(".।") or written


def _spellings(question: Question) -> dict[str, set[str]]:
    return {option.value: set(map(_key, (option.value, *option.label.values()))) for option in question.options}


def _options_named(question: Question, written: str) -> list[str]:
    values = []
    for part in filter(str.strip, re.split(r"[|,;\n]", written)):
        try:
            values.append(option_named(question, part))
        except UserError:
            # Not one label of several words, so perhaps several values with spaces between them.
            values += [option_named(question, word) for word in part.split()]
    return values


def _place(question: Question, written: str) -> int:
    """People count texts from 1, or from A or ক."""
    key = _key(written)
    for marks in ("123456789", "abcdefghi", "কখগঘঙচছজঝ"):
        if len(key) == 1 and key in marks:
            return marks.index(key)
    raise UserError(
        '"{name}": "{value}" does not name a text; use A, B... or 1, 2...', name=question.name, value=written[:40]
    )


def _span(question: Question, words: str, text: str) -> dict[str, Any]:
    # The words may also lie inside longer ones, as মা does in মানুষ.
    starts = [found.start() for found in re.finditer(re.escape(words), text)]
    whole = [found.start() for found in re.finditer(rf"(?<!\S){re.escape(words)}(?![^\s.,;:!?।])", text)]
    if len(places := whole or starts) != 1:
        problem = "more than once; add a word beside it" if places else "nowhere"
        raise UserError(
            '"{name}": the item has "{value}" {problem}', name=question.name, value=words[:40], problem=problem
        )
    return {"start": places[0], "end": places[0] + len(words), "text": words}


def _json(question: Question, cell: Any) -> Any:
    try:
        return orjson.loads(cell) if isinstance(cell, str) else cell
    except orjson.JSONDecodeError:
        raise UserError('the cell under "{name}" is not valid JSON', name=question.name) from None
