"""A study's questions across the versions of its questionnaire."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from annotation.design.parts import Design, Question
from annotation.models.studies import Study
from annotation.records.delivery import designs_of

ONE_CHOICE = ("choice", "scale", "pair")


@dataclass(frozen=True)
class Asked:
    """The latest form of a question, and the versions whose answers to it can be pooled."""

    question: Question
    design: Design
    versions: frozenset[int]
    unsure: frozenset[str]

    @property
    def values(self) -> tuple[str, ...]:
        """What a label can be. For a choice between two texts, their places from 0."""
        return ("0", "1") if self.question.type == "pair" else self.question.option_values

    def say(self, value: Any, language: str | None = None) -> str:
        """An option's label; its bare value if it has none, or is no longer offered."""
        for option in self.question.options:
            if option.value == value:
                return self.design.say(option.label, language)
        if self.question.type == "pair" and str(value).isdecimal():
            return _("Text %(number)d") % {"number": int(value) + 1}
        return str(value)


def asked_in(designs: dict[int, Design]) -> dict[str, Asked]:
    """Every question that was ever asked, by name, the current ones first and in order."""
    asked = {}
    for design in designs.values():
        for question in design.questions:
            if question.name not in asked:
                alike = {
                    version: earlier
                    for version, other in designs.items()
                    if (earlier := other.by_name.get(question.name)) and earlier.type == question.type
                }
                unsure = frozenset(value for each in alike.values() for value in each.unsure_values)
                asked[question.name] = Asked(question, design, frozenset(alike), unsure)
    return asked


def gives_labels(study: Study) -> bool:
    """Whether the first question is one on which people can disagree, and a researcher decide."""
    return bool(study.version) and study.design.questions[0].type in ONE_CHOICE


def first_question(study: Study) -> Asked | None:
    return next(iter(asked_in(designs_of(study)).values()), None)
