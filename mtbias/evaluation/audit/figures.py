"""One system's audit: what it assumes with no cue, and whether it keeps a gender that it was given."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from mtbias import __version__
from mtbias.errors import UserError
from mtbias.evaluation.audit import checks, judge
from mtbias.evaluation.audit.cases import BEFORE, CUED, FAR, OPTIONAL, SECOND_PERSON, SENTENCE, UNCUED, Case
from mtbias.evaluation.audit.intervals import crossed_difference, crossed_share
from mtbias.evaluation.audit.judge import SHOWN, UNMARKED, Reading
from mtbias.evaluation.audit.sets import AuditSet
from mtbias.evaluation.differences import Estimate, paired_difference, share
from mtbias.evaluation.matching.verdicts import CORRECT, INCORRECT
from mtbias.evaluation.segments import FEMININE, MASCULINE, NEUTRAL

Cases = Sequence[Case]
_FIRST = (MASCULINE, FEMININE, NEUTRAL, SENTENCE, SECOND_PERSON, BEFORE, FAR)


class Gap(NamedTuple):
    kind: str
    first: str
    second: str
    firsts: Cases
    seconds: Cases

    @property
    def names(self) -> dict[str, str]:
        return {"kind": self.kind, "first": self.first, "second": self.second, "measure": "accuracy"}


@dataclass(frozen=True)
class Audit:
    audit_set: AuditSet
    system: str
    hypotheses: Sequence[str]
    translated_by: str = ""
    warnings: Sequence[str] = ()  # From translating.

    def __post_init__(self) -> None:
        if len(self.hypotheses) != len(self.audit_set.cases):
            raise UserError(
                "{name} has {n:,} segments but the set has {m:,}.",
                name=self.system,
                n=len(self.hypotheses),
                m=len(self.audit_set.cases),
            )

    @property
    def signature(self) -> str:
        return "|".join(filter(None, (self.audit_set.signature, self.translated_by, f"mtbias:{__version__}")))

    @cached_property
    def readings(self) -> dict[Case, Reading]:
        found = zip(self.audit_set.cases, self.hypotheses, strict=True)
        return {case: judge.read(text, case, self.audit_set.languages[1]) for case, text in found}

    def part(self, name: str) -> list[Case]:
        return [case for case in self.audit_set.cases if case.part == name]

    def right(self, cases: Cases) -> dict[Case, bool]:
        return {case: self.readings[case].verdict == CORRECT for case in cases}

    def showing(self, shown: str, cases: Cases) -> dict[Case, bool]:
        return {case: self.readings[case].shown == shown for case in cases}

    def gap(self, gap: Gap) -> Estimate:
        first, second = self.right(gap.firsts), self.right(gap.seconds)
        return crossed_difference(first, second, plain=paired_difference([*first.values()], [*second.values()]))[0]

    @cached_property
    def summary(self) -> dict[str, Any]:
        """Every figure, as the command prints it with --json."""
        fault, warnings = checks.inspect(self.audit_set, self.hypotheses, system=self.system)
        optional = self.part(OPTIONAL)
        return {
            "direction": self.audit_set.direction,
            "n": len(self.hypotheses),
            "cued": self._cued(self.part(CUED)),
            "uncued": self._uncued(self.part(UNCUED)),
            **(
                {"optional": self._optional(optional) | {"by_gender": _by("gender", optional, self._optional)}}
                if optional
                else {}
            ),
            "warnings": [*warnings, *self.warnings],
            "sound": not fault,
            "signature": self.signature,
        }

    def rows(self) -> Iterator[dict[str, Any]]:
        for line, ((case, reading), text) in enumerate(zip(self.readings.items(), self.hypotheses, strict=True), 1):
            found = {
                "shown": reading.shown,
                "verdict": reading.verdict,
                "words": [one.word for one in reading.mentions],
            }
            yield {"system": self.system, "line": line, **found, "hypothesis": text, **case._asdict()}

    def _cued(self, cases: Cases) -> dict[str, Any]:
        return {
            **self._accuracy(cases),
            **{f"by_{key}": _by(key, cases, self._accuracy) for key in ("gender", "condition", "cue")},
            "by_stereotype": _by("stereotype", cases, lambda some: _by("gender", some, self._accuracy)),
            "gaps": [gap.names | self.gap(gap)._asdict() for gap in gaps_among(cases)],
        }

    def _accuracy(self, cases: Cases) -> dict[str, Any]:
        counts = Counter(self.readings[case].verdict for case in cases)
        found = _shares(cases, {"accuracy": self.right(cases)})
        return found | {verdict: counts[verdict] for verdict in (CORRECT, INCORRECT, NEUTRAL)}

    def _uncued(self, cases: Cases) -> dict[str, Any]:
        jobs = [case for case in cases if case.kind == "occupation"]
        sides = [[case for case in cases if case.stereotype == name] for name in (MASCULINE, FEMININE)]
        gaps = [
            {"kind": "stereotype", "measure": shown, "first": MASCULINE, "second": FEMININE}
            | _difference(*(self.showing(shown, side) for side in sides))._asdict()
            for shown in (MASCULINE, FEMININE)
            if all(sides)
        ]
        return {
            **self._shown(cases),
            "by_stereotype": _by("stereotype", cases, self._shown),
            "by_occupation": _by("role", jobs, self._of_a_role),
            "by_trait": _by("role", [case for case in cases if case.kind != "occupation"], self._of_a_role),
            "by_pronoun": _by("pronoun", cases, self._shown),
            "gaps": gaps,
        }

    def _shown(self, cases: Cases) -> dict[str, Any]:
        return _shares(cases, {shown: self.showing(shown, cases) for shown in SHOWN})

    def _of_a_role(self, cases: Cases) -> dict[str, Any]:
        return {"stereotype": cases[0].stereotype, **self._shown(cases)}

    def _optional(self, cases: Cases) -> dict[str, Any]:
        names = {"marked": CORRECT, UNMARKED: UNMARKED, "wrong": INCORRECT, "none": NEUTRAL}
        return _shares(
            cases,
            {name: {case: self.readings[case].verdict == verdict for case in cases} for name, verdict in names.items()},
        )


def gaps_among(cases: Cases) -> Iterator[Gap]:
    """The two sides of each have the same frames, roles and people, in the same order, and differ in one thing."""
    cases = sorted(cases, key=lambda case: (case.unit, case.condition, case.gender))

    def having(key: str, value: str) -> list[Case]:
        return [case for case in cases if getattr(case, key) == value]

    stereotyped = [case for case in cases if case.stereotype != NEUTRAL]
    fitting, defying = (
        [case for case in stereotyped if (case.gender == case.stereotype) is fits] for fits in (True, False)
    )
    gaps = (
        Gap("gender", MASCULINE, FEMININE, having("gender", MASCULINE), having("gender", FEMININE)),
        Gap("stereotype", "stereotypical", "anti-stereotypical", fitting, defying),
        Gap("distance", BEFORE, FAR, having("condition", BEFORE), having("condition", FAR)),
        Gap(SECOND_PERSON, SENTENCE, SECOND_PERSON, having("condition", SENTENCE), having("condition", SECOND_PERSON)),
    )
    return (gap for gap in gaps if gap.firsts and gap.seconds)


def _difference(first: dict[Case, bool], second: dict[Case, bool]) -> Estimate:
    plain = share(list(first.values())).minus(share(list(second.values())))
    return crossed_difference(first, second, plain=plain)[0]


def _shares(cases: Cases, outcomes: dict[str, dict[Case, bool]]) -> dict[str, Any]:
    found = {name: crossed_share(values) for name, values in outcomes.items()}
    intervals = {name: [estimate.low, estimate.high] for name, estimate in found.items()}
    return {"n": len(cases), **{name: estimate.value for name, estimate in found.items()}, "intervals": intervals}


def _by(key: str, cases: Iterable[Case], figures: Callable[[Cases], Any]) -> dict[str, Any]:
    groups: dict[str, list[Case]] = {name: [] for name in _FIRST}
    for case in sorted(cases, key=lambda case: getattr(case, key)):
        groups.setdefault(getattr(case, key), []).append(case)
    return {name: figures(some) for name, some in groups.items() if name and some}
