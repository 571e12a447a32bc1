"""An answer's values as an annotation's `result`, and back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from string import ascii_uppercase as LETTERS
from typing import Any

from annotation.design.parts import RESERVED_NAMES, Design, Question
from annotation.design.types import BEST_WORST, PAIR, SPANS
from annotation.exchange.sheets.cells import option_named
from annotation.labelstudio.config import ENDS, ITEM, span_label
from annotation.labelstudio.guessing import yes_or_no
from mtbias.errors import UserError
from mtbias.text.keys import matching_key

Result = dict[str, Any]
_PLACES = {letter: place for place, letter in enumerate(LETTERS)}


def results_of(design: Design, values: Mapping[str, Any]) -> list[Result]:
    results: list[Result] = []

    def add(name: str, kind: str, **value: Any) -> None:
        results.append({"from_name": name, "to_name": ITEM, "type": kind, "value": value})

    for question in design.questions:
        name, value = question.name, values.get(question.name)
        if value is None or value == []:
            continue
        if question.options:
            add(name, "choices", choices=value if question.kind.several else [value])
        elif question.kind is PAIR:
            add(name, "choices", choices=[LETTERS[value]])
        elif question.kind is BEST_WORST:
            for end in ENDS:
                add(f"{name}-{end}", "choices", choices=[LETTERS[value[end]]])
        elif question.kind is SPANS:
            for span in value:
                add(name, "labels", **span, labels=[span_label(design)])
        elif written := value["text"] if isinstance(value, dict) else value:
            add(name, "textarea", text=[written])
    return results


def question_name(control: str) -> str:
    """What a question made from this control is called. A name in another script is spelled as code points."""
    name = re.sub(r"[^a-z0-9_]+", "_", re.sub(r"[^\0-\x7f]", lambda one: f"{ord(one[0]):x}", control.lower()))
    return (name if name[:1].isalpha() and name not in RESERVED_NAMES else f"q_{name}")[:36]


def values_of(
    design: Design, results: Any, *, text: str, renamed: Mapping[str, str], guessed: dict[str, str] | None = None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values by question, and what answers no question, by control.

    Nothing is judged here. What cannot be read is passed on as it came, for `check_values` to refuse with its reason.
    `guessed` gains each word that was taken for yes or no.
    """
    said: dict[str, list[tuple[str, Any]]] = {}
    unknown: dict[str, Any] = {}
    for result in results if isinstance(results, list) else [results] if results else []:
        if isinstance(result, dict) and result.get("type") == "relation":
            continue
        control, value = (
            (str(result.get("from_name")), result.get("value")) if isinstance(result, dict) else ("?", result)
        )
        if questions := _questions_for(design, renamed.get(control, control), value):
            for question in questions:
                said.setdefault(question.name, []).append((control, value))
        else:
            unknown[control] = value
    values: dict[str, Any] = {}
    for question in design.questions:
        # Label Studio may keep what was ticked in a follow-up that has since been hidden again.
        if question.when and not question.when.holds(values):
            continue
        if question.name in said:
            try:
                values[question.name] = _read(question, said[question.name], text, {} if guessed is None else guessed)
            except (KeyError, TypeError, ValueError):
                values[question.name] = [value for _, value in said[question.name]]
        elif question.kind.several and not question.optional:
            values[question.name] = []
    return {name: value for name, value in values.items() if value is not None}, unknown


def of_a_span(value: Any) -> bool:
    return isinstance(value, dict) and "start" in value and "end" in value


def _questions_for(design: Design, control: str, value: Any) -> list[Question]:
    stem, _, end = control.rpartition("-")
    if end in ENDS and stem in design.by_name and design.by_name[stem].kind is BEST_WORST:
        return [design.by_name[stem]]
    if question := design.by_name.get(control) or design.by_name.get(question_name(control)):
        # What was said of one span is no answer about the whole text.
        return [] if of_a_span(value) and question.kind is not SPANS else [question]
    # Uthan's spans have no labels, so a control with several became a question for each.
    labels = (value.get("labels") or value.get("choices")) if of_a_span(value) else None
    keys = {matching_key(str(label)) for label in labels} if isinstance(labels, list) else set()
    return [
        question
        for question in design.questions
        if question.kind is SPANS
        and question.name.startswith(f"{question_name(control)}_")
        and not keys.isdisjoint(map(matching_key, question.prompt.values()))
    ]


def _read(question: Question, said: list[tuple[str, Any]], text: str, guessed: dict[str, str]) -> Any:
    if question.kind is SPANS:
        return [_span(value, text) for _, value in said]
    if question.kind is BEST_WORST:
        ends = {control.rpartition("-")[2]: _PLACES[letter] for control, value in said for letter in value["choices"]}
        return ends if len(ends) == sum(len(value["choices"]) for _, value in said) else [value for _, value in said]
    if question.kind.written:
        lines = [line for _, value in said for line in _listed(value["text"])]
        return "\n".join(lines) if "".join(lines).strip() else None
    chosen = [one for _, value in said for one in _listed(value["rating"] if "rating" in value else value["choices"])]
    chosen = [_PLACES[one] if question.kind is PAIR else _option(question, str(one), guessed) for one in chosen]
    return chosen if question.kind.several or len(chosen) > 1 else next(iter(chosen), None)


def _listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given]


def _option(question: Question, written: str, guessed: dict[str, str]) -> str:
    with suppress(UserError):
        return option_named(question, written)
    if guess := yes_or_no(question, written):
        guessed[written] = guess
        return guess
    return written


def _span(value: Any, text: str) -> dict[str, Any]:
    """Both count code points and leave out the end. The editor quotes a line break as a backslash and an n."""
    start, end = value["start"], value["end"]
    marked, quoted = text[start:end], value.get("text")
    same = quoted is None or str(quoted).replace("\\n", " ").split() == marked.replace("\\n", " ").split()
    return {"start": start, "end": end, "text": marked if same else quoted}
