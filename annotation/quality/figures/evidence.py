"""What a study's figures are made from, read from the database once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Length

from annotation.design.parts import Design
from annotation.design.pooling import Asked, Pool
from annotation.models.answers import Answer, How, Outcome
from annotation.models.quality import Decision
from annotation.models.studies import Study
from annotation.records.decisions import decided_in
from annotation.records.pooling import Reading
from annotation.records.pooling import Response as Response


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
    decisions: dict[str, dict[int, str]] = field(default_factory=dict)
    """By question and item."""

    @cached_property
    def first(self) -> Asked | None:
        """The first question, if it is one that gives each item a label."""
        asked = next(iter(self.questions.values()), None)
        return asked if asked and asked.kind.gives_labels else None

    @cached_property
    def seen(self) -> set[int]:
        """The items that someone who counts has answered or skipped, or that were decided."""
        return {pk for pk, item in self.items.items() if item.seen or item.decision}

    @property
    def found(self) -> tuple[str, ...]:
        return tuple(sorted(self.first.found)) if self.first else ()

    def answers_to(self, asked: Asked | None) -> Iterator[tuple[int, int, Any]]:
        """(item, person, value) for the answers that count."""
        if asked is None:
            return
        name = asked.name
        for item, person, _, values, _ in self.counted:
            if (value := values.get(name)) is not None:
                yield item, person, value


def on_todays_items(study: Study) -> QuerySet[Answer]:
    """The responses that stand, but for those to a retired item, or to a text that was edited and asked again."""
    gone = study.items.filter(Q(retired=True) | Q(asked_from__gt=0))
    standing = study.answers.filter(current=True)
    return standing.filter(item__retired=False, revision__gte=F("item__asked_from")) if gone.exists() else standing


def in_figures(study: Study, pool: Pool) -> QuerySet[Answer]:
    return on_todays_items(study).exclude(version__in=pool.set_aside)


def gather(study: Study) -> Evidence:
    reading = Reading(study)
    pool = reading.pool
    touched = study.items.filter(Exists(Answer.objects.filter(item=OuterRef("pk"))) | ~Q(decision=""), retired=False)
    facts = touched.values_list("pk", "label", "decision", "gold", "seen", "people", Length("text"))
    items = {pk: Touched(*rest) for pk, *rest in facts.iterator(chunk_size=5000)}
    evidence = Evidence(study, next(iter(pool.designs.values()), None), pool.questions, items)
    decided = decided_in(pool, Decision.objects.filter(study=study, item__retired=False))
    evidence.decisions = {name: one.standing for name, one in decided.items()}
    standing = in_figures(study, pool)
    answered, own = standing.filter(status=Outcome.ANSWERED), ~Q(how=How.GROUP)
    # One whose item is missing came between the two reads, and belongs to the next snapshot.
    evidence.counted = [one for one in reading.responses(study.answers.filter(counted=True)) if one.item in items]
    evidence.left_out = [one for one in reading.responses(answered.filter(own, counted=False)) if one.item in items]
    others = standing.filter(~own | ~Q(status=Outcome.ANSWERED)).values_list("participant", "status", "how")
    for person, status, how, count in others.annotate(Count("pk")).order_by():
        if how == How.GROUP:
            evidence.by_groups[person] += count if status == Outcome.ANSWERED else 0
        else:
            evidence.passed[person, status] += count
    return evidence
