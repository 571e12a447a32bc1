"""Answers as a researcher reads them: each value in its question's own words."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotation.design.parts import Design, Question
from annotation.design.types import BEST_WORST, PAIR, SPANS
from annotation.models.answers import Answer
from annotation.models.items import Item
from annotation.models.revisions import Revision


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
    earlier_text: str = ""
    """What it was given to, if the item has been edited since."""


def readable(answers: Iterable[Answer], designs: dict[int, Design], set_aside: Collection[int] = ()) -> list[Shown]:
    """Each under the version of the questionnaire that it answered, and on the text that it was given to."""
    names = {
        "late": _("late"),
        "old-version": _("earlier version"),
        "closed": _("after closing"),
        "clock": _("wrong clock"),
        "partial": _("unfinished"),
    }
    answers = list(answers)
    edited = {answer.item_id for answer in answers if answer.revision != answer.item.revision}
    earlier = {(one.item_id, one.number): one for one in Revision.objects.filter(item__in=edited)} if edited else {}
    shown = []
    for answer in answers:
        design, then = designs[answer.version], earlier.get((answer.item_id, answer.revision))
        asked = [question for question in design.questions if question.name in answer.values]
        values = [_value(design, question, answer.values[question.name], then or answer.item) for question in asked]
        marks = [words for mark, words in names.items() if mark in answer.marks]
        marks += [_("set aside")] if answer.version in set_aside else []
        shown.append(Shown(answer, values, marks, then.text if then and then.text != answer.item.text else ""))
    return shown


def _value(design: Design, question: Question, value: Any, item: Item | Revision) -> Value:
    prompt, texts, kind = design.say(question.prompt, get_language()), item.shown.get("texts", []), question.kind
    if kind.has_options:
        picks = kind.picks(kind.vote(value))
        labels = [design.say(option.label, get_language()) for option in question.options if option.value in picks]
        return Value(prompt, ", ".join(labels) or _("None of these"))
    if kind is PAIR:
        return Value(prompt, texts[value])
    if kind is BEST_WORST:
        ends = {"best": texts[value["best"]], "worst": texts[value["worst"]]}
        return Value(prompt, _("Most: %(best)s\nLeast: %(worst)s") % ends)
    if kind is SPANS:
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
