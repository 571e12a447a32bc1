"""The one rule for pooling a study's versions: answers go together when their question and option are the same one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from annotation.design.identity import Identities, option_key
from annotation.design.parts import MARKS, Condition, Design, Option, Question
from annotation.design.types import Kind, Verdict


class Version(NamedTuple):
    number: int
    design: Design
    identities: Identities
    set_aside: bool = False


class Form(NamedTuple):
    """A question as one version asked it."""

    question: Question
    values: dict[str, str]
    """Today's export value for each of its own."""
    leads: bool


@dataclass(frozen=True)
class Asked:
    """A question across versions. Whatever it gives is in today's export values."""

    identity: str
    question: Question
    """Its latest form, with every option that it ever had."""
    design: Design
    """The latest that asked it."""
    forms: dict[int, Form]
    """By version, the latest first."""
    found: frozenset[str]
    removed: bool

    @property
    def name(self) -> str:
        return self.question.name

    @property
    def kind(self) -> Kind:
        return self.question.kind

    @cached_property
    def versions(self) -> frozenset[int]:
        return frozenset(self.forms)

    @cached_property
    def unsure(self) -> frozenset[str]:
        return frozenset(self.question.unsure_values)

    @cached_property
    def offered(self) -> tuple[str, ...]:
        """The options of its latest form."""
        return next(iter(self.forms.values())).question.option_values

    @property
    def values(self) -> tuple[str, ...]:
        """What a label can be. For a choice between texts, their places from 0."""
        return tuple(map(str, range(self.kind.texts))) if self.kind.texts else self.question.option_values

    def value_in(self, version: int, values: Mapping[str, Any]) -> Any:
        """What an answer given under `version` says to it, or None."""
        form = self.forms.get(version)
        value = values.get(form.question.name) if form else None
        return self.kind.renamed(value, form.values) if form and value is not None else None

    def vote_in(self, version: int, values: Mapping[str, Any]) -> str:
        value = self.value_in(version, values)
        return "" if value is None else self.kind.vote(value)

    def was_put(self, version: int, values: Mapping[str, Any]) -> bool:
        """Whether this response deals with it, so that the person need not be asked again."""
        form = self.forms.get(version)
        return form is not None and (form.leads or values.get(form.question.name) is not None)

    def carried(self, vote: str, version: int) -> str | None:
        """A gold answer given under `version`. None if another question came first then."""
        return self.today(vote, version) if version in self.forms and self.forms[version].leads else None

    def today(self, vote: str, version: int) -> str:
        """A vote that was written in the export values of `version`."""
        if not (vote and self.kind.has_options):
            return vote
        names: dict[str, str] = {}
        for number, form in self.forms.items():
            names = form.values | names if number <= version else names
        return self.kind.vote(self.kind.renamed(self.kind.value(vote), names))

    def verdict(self, votes: Mapping[str, int]) -> Verdict:
        return self.kind.verdict(votes, self.unsure, self.found)

    def is_find(self, vote: str) -> bool:
        return self.kind.is_find(vote, self.found)

    def is_unsure(self, vote: str) -> bool:
        return self.kind.is_unsure(vote, self.unsure)

    def is_definite(self, vote: str) -> bool:
        return bool(vote) and not self.is_unsure(vote)

    def say(self, value: Any, language: str | None = None) -> str:
        """A label or a vote, in the latest words of its options."""
        if self.kind.texts and str(value).isdecimal():
            return _("Text %(number)d") % {"number": int(value) + 1}
        picks = value if isinstance(value, list) else self.kind.picks(str(value))
        labels = {option.value: self.design.say(option.label, language) for option in self.question.options}
        said = [words for one, words in labels.items() if one in picks] + [one for one in picks if one not in labels]
        return ", ".join(said) or _("None of these")


@dataclass(frozen=True)
class Pool:
    """Every question that a study ever asked, by its name in exports: today's first and in order, then the removed."""

    versions: dict[int, Version]
    """The latest first."""
    questions: dict[str, Asked] = field(default_factory=dict)

    @classmethod
    def of(cls, versions: Iterable[Version]) -> "Pool":
        ordered = sorted(versions, key=lambda version: -version.number)
        histories: dict[str, list[tuple[Version, Question]]] = {}
        for version in ordered:
            for question in version.design.questions:
                histories.setdefault(version.identities[question.name], []).append((version, question))
        pool = cls({version.number: version for version in ordered})
        for identity, history in histories.items():
            asked = _asked(identity, history, pool, removed=history[0][0] is not ordered[0])
            pool.questions[asked.name] = asked
        return pool

    @cached_property
    def designs(self) -> dict[int, Design]:
        return {number: version.design for number, version in self.versions.items()}

    @cached_property
    def set_aside(self) -> frozenset[int]:
        return frozenset(number for number, version in self.versions.items() if version.set_aside)

    @property
    def first(self) -> Asked | None:
        return next(iter(self.questions.values()), None)

    @cached_property
    def leaders(self) -> dict[int, Asked]:
        """Each version's first question."""
        return {number: one for one in self.questions.values() for number, form in one.forms.items() if form.leads}

    def named(self, name: str, version: int) -> Asked | None:
        """The question that had this name in `version`. A name that it lacks stands for its first question."""
        return self._by_name.get((name, version)) or self.leaders.get(version)

    @cached_property
    def _by_name(self) -> dict[tuple[str, int], Asked]:
        return {(form.question.name, at): one for one in self.questions.values() for at, form in one.forms.items()}

    def mark(self, name: str) -> Condition | None:
        """One of today's design's own conditions, such as `fits`."""
        return getattr(next(iter(self.designs.values())), name) if self.designs and name in MARKS else None

    def pooled(self, version: int, values: Mapping[str, Any]) -> dict[str, Any]:
        """An answer's values under today's names and export values."""
        found = ((name, asked.value_in(version, values)) for name, asked in self.questions.items())
        return {name: value for name, value in found if value is not None}

    def as_given(self, version: int, values: Mapping[str, Any]) -> dict[str, Any]:
        """The reverse of `pooled`, for an export that comes back. What that version never asked is left as it is."""
        given = {}
        for name, value in values.items():
            asked = self.questions.get(name)
            if asked and (form := asked.forms.get(version)):
                back = {today: then for then, today in form.values.items()}
                words = value if isinstance(value, list) and asked.kind.several else [value]
                fits = isinstance(value, list) == asked.kind.several and all(isinstance(one, str) for one in words)
                given[form.question.name] = asked.kind.renamed(value, back) if fits else value
            elif value is not None:
                given.setdefault(name, value)
        return given


def _asked(identity: str, history: list[tuple[Version, Question]], pool: Pool, *, removed: bool) -> Asked:
    options: dict[str, Option] = {}
    finds: dict[str, bool] = {}
    forms = {}
    for version, question in history:
        leads, values = version.design.questions[0] is question, {}
        for option in question.options:
            own = version.identities[option_key(question.name, option.value)]
            if own not in options:
                value = _unused(option.value, version, [one.value for one in options.values()])
                options[own] = option.model_copy(update={"value": value})
            values[option.value] = options[own].value
            if leads:
                finds.setdefault(options[own].value, option.value in version.design.found)
        forms[version.number] = Form(question, values, leads)
    last, question = history[0]
    changes: dict[str, Any] = {
        "name": _unused(question.name, last, pool.questions),
        "options": tuple(options.values()),
        "when": _condition(question.when, last, pool),
    }
    # Built afresh, since a copy would keep what the original had worked out about its options.
    pooled = Question.model_construct(**{name: getattr(question, name) for name in Question.model_fields} | changes)
    return Asked(identity, pooled, last.design, forms, frozenset(filter(finds.get, finds)), removed)


def _condition(when: Condition | None, version: Version, pool: Pool) -> Condition | None:
    if when is None:
        return None
    leader = next(one for one in pool.questions.values() if one.identity == version.identities[when.question])
    names = leader.forms[version.number].values
    return Condition.model_construct(question=leader.name, values=tuple(names[value] for value in when.values))


def _unused(name: str, last: Version, taken: Collection[str]) -> str:
    """What was removed keeps its name, unless something later has taken it."""
    others = (f"{name}_v{last.number}" + "_" * tries for tries in count())
    return name if name not in taken else next(other for other in others if other not in taken)
