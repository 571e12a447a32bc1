"""Whether an answer's values fit the questions that were asked. Runs on every answer, so it is plain Python."""

import re
from collections.abc import Callable
from typing import Any

from annotation.studies.design import Design, Question
from mtbias.errors import UserError

LONGEST_TEXT = 5000
CLIP_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# No database stores these: NUL, and half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def check_values(design: Design, values: Any, *, text: str, shown: dict[str, Any] | None) -> dict[str, Any]:
    """The values in the order of the questions and in one form each, or a UserError with the reason."""
    if not isinstance(values, dict):
        raise UserError("The answer's values are not given by question name.")
    for name in values:
        if name not in design.by_name:
            raise UserError(f"There is no question named {_quoted(name)}.")
    cleaned: dict[str, Any] = {}
    for question in design.questions:
        value = values.get(question.name)
        if value is None:
            if question.when is None and not question.optional:
                raise UserError(f'"{question.name}" is not answered.')
        elif question.when and not question.when.holds(cleaned):
            needed = " or ".join(question.when.values)
            raise UserError(f'"{question.name}" is asked only when "{question.when.question}" is {needed}.')
        else:
            cleaned[question.name] = check_value(question, value, text=text, shown=shown)
    return cleaned


def check_value(question: Question, value: Any, *, text: str, shown: dict[str, Any] | None) -> Any:
    return _CHECKS[question.type](question, value, text, shown or {})


def _quoted(value: Any) -> str:
    return '"' + _UNSTORABLE.sub("?", str(value)[:60]) + '"'


def _option(question: Question, value: Any, text: str, shown: dict[str, Any]) -> str:
    chosen = str(value) if type(value) is int else value
    if chosen not in question.option_values:
        known = ", ".join(question.option_values)
        raise UserError(f'{_quoted(value)} is not an option of "{question.name}", which has {known}.')
    return chosen


def _options(question: Question, value: Any, text: str, shown: dict[str, Any]) -> list[str]:
    if not isinstance(value, list):
        raise UserError(f'"{question.name}" takes a list of options.')
    chosen = {_option(question, one, text, shown) for one in value}
    return [one for one in question.option_values if one in chosen]


def _index(question: Question, value: Any, text: str, shown: dict[str, Any]) -> int:
    count = len(shown.get("texts") or ())
    if type(value) is not int or not 0 <= value < count:
        raise UserError(f'"{question.name}": {_quoted(value)} is not the place, from 0, of one of the {count} texts.')
    return value


def _best_worst(question: Question, value: Any, text: str, shown: dict[str, Any]) -> dict[str, int]:
    if not isinstance(value, dict) or value.keys() != {"best", "worst"}:
        raise UserError(f'"{question.name}" takes a best and a worst.')
    best, worst = (_index(question, value[end], text, shown) for end in ("best", "worst"))
    if best == worst:
        raise UserError(f'"{question.name}": one text cannot be both best and worst.')
    return {"best": best, "worst": worst}


def _spans(question: Question, value: Any, text: str, shown: dict[str, Any]) -> list[dict[str, Any]]:
    if not isinstance(value, list):
        raise UserError(f'"{question.name}" takes a list of spans.')
    places = set()
    for span in value:
        if not isinstance(span, dict) or span.keys() != {"start", "end", "text"}:
            raise UserError(f'"{question.name}": a span has a start, an end and the text between them.')
        start, end = span["start"], span["end"]
        if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
            raise UserError(f'"{question.name}": a span lies outside the item, which has {len(text)} code points.')
        if text[start:end] != span["text"]:
            raise UserError(
                f'"{question.name}": [{start}, {end}) is {_quoted(text[start:end])}, not {_quoted(span["text"])}.'
            )
        places.add((start, end))
    return [{"start": start, "end": end, "text": text[start:end]} for start, end in sorted(places)]


def _written(question: Question, value: Any, text: str, shown: dict[str, Any]) -> str:
    if not isinstance(value, str) or not value.strip():
        raise UserError(f'"{question.name}" takes some text.')
    # A correction may be as long as what it corrects.
    if len(value) > LONGEST_TEXT + len(text):
        raise UserError(f'"{question.name}" is longer than {LONGEST_TEXT:,} characters.')
    if _UNSTORABLE.search(value):
        raise UserError(f'"{question.name}" has a character that is not text.')
    return value


def _written_or_spoken(question: Question, value: Any, text: str, shown: dict[str, Any]) -> str | dict[str, str]:
    if not isinstance(value, dict):
        return _written(question, value, text, shown)
    clip, words = value.get("clip"), value.get("text")
    if not value.keys() <= {"clip", "text"} or not isinstance(clip, str) or not CLIP_ID.fullmatch(clip):
        raise UserError(f'"{question.name}" takes some text, or the id of a clip.')
    if not question.voice:
        raise UserError(f'"{question.name}" takes no recording.')
    return {"clip": clip, "text": _written(question, words, text, shown) if words else ""}


_CHECKS: dict[str, Callable[[Question, Any, str, dict[str, Any]], Any]] = {
    "choice": _option,
    "scale": _option,
    "multi": _options,
    "pair": _index,
    "best_worst": _best_worst,
    "spans": _spans,
    "text": _written_or_spoken,
    "correct": _written,
}
