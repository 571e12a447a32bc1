"""An answer's value from a cell, as a person types it or as Uthan exported it."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

import orjson

from annotation.design.parts import Question
from annotation.design.phrases import built_in_phrases
from annotation.design.pooling import Pool
from annotation.design.types import BEST_WORST, MULTI, PAIR, SPANS, Kind
from annotation.models.answers import Outcome
from mtbias.errors import UserError
from mtbias.text.files import cell_text, parse_number
from mtbias.text.files.values import is_missing, parse_yes_no
from mtbias.text.keys import search_key

_UNSURE = {"?", "unsure", "not sure", "don't know", "dont know", "dk", "জানি না", "নিশ্চিত নই"}


def status_of(first: Question, cell: Any) -> Outcome:
    """From the cell under the first question, where a skip is written unless an option goes by the same word."""
    written = cell_text(cell).strip()
    key = _key(written) if written else ""
    if key in _no_answers() and not any(key in keys for keys in _spellings(first).values()):
        return _no_answers()[key]
    return Outcome.ANSWERED


@cache
def _no_answers() -> dict[str, Outcome]:
    skips = ["skip", "skipped", "বাদ", "বাদ দিন", *built_in_phrases()["skip"].values()]
    return dict.fromkeys(map(_key, skips), Outcome.SKIPPED) | {"unclear": Outcome.UNCLEAR}


def values_in(cells: Mapping[str, Any], pool: Pool, version: int, *, text: str, exported: bool) -> dict[str, Any]:
    """In the terms of `version`. A sheet was printed in those, while an export gives every answer in today's."""
    questions = pool.designs[version].by_name
    if exported:
        questions = questions | {name: one.question for name, one in pool.questions.items() if version in one.forms}
    read = ((name, value_of(one, cells.get(name), text=text, exported=exported)) for name, one in questions.items())
    values = {name: value for name, value in read if value is not None}
    return pool.as_given(version, values) if exported else values


def value_of(question: Question, cell: Any, *, text: str, exported: bool) -> Any:
    """None for a cell that gives no answer. What this returns has yet to be checked against the item."""
    written = cell_text(cell)
    if not written.strip():
        return None
    if question.kind.written:
        return _json(question, cell) if exported and written.startswith('{"clip"') else written
    if is_missing(written) and not any(_key(written) in keys for keys in _spellings(question).values()):
        return [] if question.kind is MULTI and _key(written) == "none" else None
    if question.kind.one_option:
        return option_named(question, written)
    if written.lstrip()[0] in "[{" or (exported and question.kind is PAIR):
        return _json(question, cell)
    return _TYPED[question.kind](question, written, text)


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


def _options_named(question: Question, written: str, text: str) -> list[str]:
    values = []
    for part in filter(str.strip, re.split(r"[|,;\n]", written)):
        try:
            values.append(option_named(question, part))
        except UserError:
            # Not one label of several words, so perhaps several values with spaces between them.
            values += [option_named(question, word) for word in part.split()]
    return values


def _one_place(question: Question, written: str, text: str) -> int:
    if len(places := _places(question, written)) != 1:
        raise UserError('"{name}" takes one text, like A', name=question.name)
    return places[0]


def _two_places(question: Question, written: str, text: str) -> dict[str, int]:
    if len(places := _places(question, written)) != 2:
        raise UserError('"{name}" takes the best and then the worst, like B D', name=question.name)
    return {"best": places[0], "worst": places[1]}


def _places(question: Question, written: str) -> list[int]:
    return [_place(question, part) for part in re.split(r"[\s,;|/-]+", written.strip())]


def _place(question: Question, written: str) -> int:
    """People count texts from 1, or from A or ক."""
    key = _key(written)
    for marks in ("123456789", "abcdefghi", "কখগঘঙচছজঝ"):
        if len(key) == 1 and key in marks:
            return marks.index(key)
    raise UserError(
        '"{name}": "{value}" does not name a text; use A, B... or 1, 2...', name=question.name, value=written[:40]
    )


def _spans(question: Question, written: str, text: str) -> list[dict[str, Any]]:
    return [_span(question, words.strip(), text) for words in written.split("|") if words.strip()]


def _span(question: Question, words: str, text: str) -> dict[str, Any]:
    # The words may also lie inside longer ones, as মা does in মানুষ.
    starts = [found.start() for found in re.finditer(re.escape(words), text)]
    whole = [found.start() for found in re.finditer(rf"(?<!\S){re.escape(words)}(?![^\s.,;:!?।])", text)]
    places, about = whole or starts, {"name": question.name, "value": words[:40]}
    if not places:
        raise UserError('"{name}": the item has "{value}" nowhere', **about)
    if len(places) > 1:
        raise UserError('"{name}": the item has "{value}" more than once; add a word beside it', **about)
    return {"start": places[0], "end": places[0] + len(words), "text": words}


def _json(question: Question, cell: Any) -> Any:
    try:
        return orjson.loads(cell) if isinstance(cell, str) else cell
    except orjson.JSONDecodeError:
        raise UserError('the cell under "{name}" is not valid JSON', name=question.name) from None


_TYPED: dict[Kind, Callable[[Question, str, str], Any]] = {
    MULTI: _options_named,
    SPANS: _spans,
    PAIR: _one_place,
    BEST_WORST: _two_places,
}
