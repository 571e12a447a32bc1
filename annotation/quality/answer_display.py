"""Answers as a researcher reads them: each value in its question's own words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotation.design.parts import Design, Question
from annotation.models.answers import Answer
from annotation.models.items import Item


@dataclass
class Value:
    prompt: str
    words: str = ""
    pieces: list[tuple[str, bool]] = field(default_factory=list)
    """The item's text, cut where marking starts and stops."""
    clip: str = ""
    own_words: bool = False
    """Nobody has checked them for names, so they are shown to researchers alone."""


@dataclass
class Shown:
    answer: Answer
    values: list[Value]
    marks: list[str]


def readable(answers: Iterable[Answer], designs: dict[int, Design]) -> list[Shown]:
    """Each under the version of the questionnaire that it answered."""
    names = {
        "late": _("late"),
        "old-version": _("earlier version"),
        "closed": _("after closing"),
        "clock": _("wrong clock"),
    }
    shown = []
    for answer in answers:
        design = designs[answer.version]
        asked = [question for question in design.questions if question.name in answer.values]
        values = [_value(design, question, answer.values[question.name], answer.item) for question in asked]
        shown.append(Shown(answer, values, [words for mark, words in names.items() if mark in answer.marks]))
    return shown


def _value(design: Design, question: Question, value: Any, item: Item) -> Value:
    prompt, texts = design.say(question.prompt, get_language()), item.shown.get("texts", [])
    labels = {option.value: design.say(option.label, get_language()) for option in question.options}
    match question.type:
        case "choice" | "scale":
            return Value(prompt, labels[value])
        case "multi":
            return Value(prompt, ", ".join(labels[one] for one in value) or _("None of these"))
        case "pair":
            return Value(prompt, texts[value])
        case "best_worst":
            ends = {"best": texts[value["best"]], "worst": texts[value["worst"]]}
            return Value(prompt, _("Most: %(best)s\nLeast: %(worst)s") % ends)
        case "spans":
            return Value(prompt, pieces=cut(item.text, [(span["start"], span["end"]) for span in value]))
    words, clip = (value["text"], value["clip"]) if isinstance(value, dict) else (value, "")
    return Value(prompt, words, clip=clip, own_words=bool(words))


def cut(text: str, spans: list[tuple[int, int]]) -> list[tuple[str, bool]]:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            pieces += [(text[done:start], False), (text[max(start, done) : end], True)]
            done = end
    return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]
