"""What a study's figures are made from, read from the database once."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.functions import Cast, Length

from annotation.design.parts import Design
from annotation.models.answers import Answer, How, Outcome
from annotation.models.studies import Study
from annotation.quality.questions import ONE_CHOICE, Asked, asked_in
from annotation.records.delivery import designs_of


class Response(NamedTuple):
    item: int
    person: int
    version: int
    values: dict[str, Any]
    milliseconds: int | None
    """Time on screen, where the person was alone with the phone."""

    def to(self, asked: Asked) -> Any:
        return self.values.get(asked.question.name) if self.version in asked.versions else None


class Touched(NamedTuple):
    """An item that someone has answered, skipped or decided."""

    label: str
    decision: str
    gold: str
    seen: int
    people: int
    length: int


@dataclass
class Evidence:
    study: Study
    design: Design | None
    questions: dict[str, Asked]
    items: dict[int, Touched]
    counted: list[Response] = field(default_factory=list)
    """In order of arrival."""
    left_out: list[Response] = field(default_factory=list)
    passed: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By person and outcome: items skipped or not understood."""
    by_groups: Counter[int] = field(default_factory=Counter)
    """Answers that a whole group gave, by the participant under whom they are filed."""

    @cached_property
    def first(self) -> Asked | None:
        """The first question, if it is one that gives each item a label."""
        asked = next(iter(self.questions.values()), None)
        return asked if asked and asked.question.type in ONE_CHOICE else None

    @cached_property
    def seen(self) -> set[int]:
        """The items that someone who counts has answered or skipped, or that were decided."""
        return {pk for pk, item in self.items.items() if item.seen or item.decision}

    @property
    def found(self) -> tuple[str, ...]:
        return self.design.found if self.design else ()

    def answers_to(self, asked: Asked | None) -> Iterator[tuple[int, int, Any]]:
        """(item, person, value) for the answers that count."""
        if asked is None:
            return
        name, versions = asked.question.name, asked.versions
        for item, person, version, values, _ in self.counted:
            if version in versions and (value := values.get(name)) is not None:
                yield item, person, value


def gather(study: Study) -> Evidence:
    designs = designs_of(study)
    touched = study.items.filter(Exists(Answer.objects.filter(item=OuterRef("pk"))) | ~Q(decision=""))
    facts = touched.values_list("pk", "label", "decision", "gold", "seen", "people", Length("text"))
    items = {pk: Touched(*rest) for pk, *rest in facts.iterator(chunk_size=5000)}
    evidence = Evidence(study, next(iter(designs.values()), None), asked_in(designs), items)
    # Most answers are the same few strings, so each is parsed, and kept, once.
    parse = lru_cache(maxsize=4096)(json.loads)
    rows = study.answers.filter(current=True).order_by("pk")
    columns = ("item", "participant", "version", "duration", "status", "how", "counted", Cast("values", TextField()))
    for item, person, version, duration, status, how, counted, text in rows.values_list(*columns).iterator(5000):
        if how == How.GROUP:
            evidence.by_groups[person] += status == Outcome.ANSWERED
        elif status != Outcome.ANSWERED:
            evidence.passed[person, status] += 1
        elif item in items:  # Else it came between the two reads, and belongs to the next snapshot.
            response = Response(item, person, version, parse(text), duration if how == How.ALONE else None)
            (evidence.counted if counted else evidence.left_out).append(response)
    return evidence
