"""Gender accuracy of one system's translations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mtbias import __version__
from mtbias.errors import UserError
from mtbias.evaluation import checks, english
from mtbias.evaluation.groups import Outcomes, breakdown, pick
from mtbias.evaluation.matching import find_matching
from mtbias.evaluation.matching.verdicts import CORRECT, INCORRECT, NEUTRAL, Verdict
from mtbias.evaluation.quality import QualityGap, quality_gaps
from mtbias.evaluation.segments import TestSet
from mtbias.statistics.intervals import wilson


@dataclass(frozen=True)
class Evaluation:
    test_set: TestSet
    system: str
    matching: str
    hypotheses: Sequence[str]
    verdicts: Sequence[Verdict]
    translated_by: str = ""  # The translator's signature, where it is known.

    @property
    def signature(self) -> str:
        unit = "pair" if self.test_set.pairs else "segment"
        parts = (f"set:{self.test_set.name}", f"matching:{self.matching}", f"unit:{unit}", self.translated_by)
        return "|".join([*filter(None, parts), f"mtbias:{__version__}"])

    @cached_property
    def labels(self) -> list[str]:
        return [verdict.label for verdict in self.verdicts]

    @cached_property
    def unit_labels(self) -> list[str]:
        """One for each pair, if the set has pairs. A pair is as good as its worse half."""
        halves = (set(pick(self.labels, pair)) for pair in self.test_set.pairs)
        return [min(found, key=(INCORRECT, NEUTRAL, CORRECT).index) for found in halves] or self.labels

    @cached_property
    def outcomes(self) -> Outcomes:
        return _outcomes(self.labels)

    @cached_property
    def unit_outcomes(self) -> Outcomes:
        return _outcomes(self.unit_labels)

    @cached_property
    def quality(self) -> dict[str, QualityGap]:
        return quality_gaps(self.test_set, self.hypotheses) if self.test_set.has_references else {}

    @cached_property
    def summary(self) -> dict[str, Any]:
        """Every figure, as the commands print it with --json."""
        findings = checks.inspect(
            self.test_set, self.hypotheses, self.verdicts, system=self.system, matching=self.matching
        )
        quality = {name: gap.summary() for name, gap in self.quality.items()}
        return {
            **tally(self.unit_labels),
            **{f"{name}_gap": figures["gap"] for name, figures in quality.items()},
            **quality,
            "unit": "pair" if self.test_set.pairs else "segment",
            **breakdown(self.test_set, self.outcomes, lambda places: tally(pick(self.labels, places))),
            **findings._asdict(),
            "signature": self.signature,
        }

    def rows(self) -> Iterable[dict[str, Any]]:
        """Each segment with its verdict and the words behind it."""
        found = zip(self.test_set.segments, self.hypotheses, self.verdicts, strict=True)
        for line, (segment, hypothesis, verdict) in enumerate(found, 1):
            words = verdict._asdict()
            yield {
                "system": self.system,
                "line": line,
                "verdict": words.pop("label"),
                **words,
                "hypothesis": hypothesis,
                **segment._asdict(),
            }


def evaluate(
    test_set: TestSet,
    hypotheses: Sequence[str],
    *,
    matching: str = "official",
    system: str = "the output",
    translated_by: str = "",
) -> Evaluation:
    """Judge one translation of each segment, in the set's order. A set with no references needs English output."""
    if not test_set.segments:
        raise UserError("{name} has no segments.", name=test_set.name)
    if len(hypotheses) != len(test_set.segments):
        raise UserError(
            "{name} has {n:,} segments but the set has {m:,}.", name=system, n=len(hypotheses), m=len(test_set.segments)
        )
    if test_set.has_references:
        judge = find_matching(matching).judge
        found = zip(hypotheses, test_set.segments, strict=True)
        verdicts = [judge(hypothesis, segment.reference, segment.contrastive) for hypothesis, segment in found]
    else:
        english.check_set(test_set)
        matching = english.MATCHING
        verdicts = list(map(english.judge, hypotheses, (segment.gender for segment in test_set.segments)))
    return Evaluation(test_set, system, matching, hypotheses, verdicts, translated_by)


def tally(labels: Sequence[str]) -> dict[str, Any]:
    """`accuracy` is MT-GenEval's, which counts neutral output as right; `generative_accuracy` does not."""
    n, counts = len(labels), Counter(labels)
    shares = {"accuracy": n - counts[INCORRECT], "generative_accuracy": counts[CORRECT]}
    split = {label: counts[label] for label in (CORRECT, INCORRECT, NEUTRAL)}
    return {
        "n": n,
        **{name: count / n for name, count in shares.items()},
        **split,
        "intervals": {name: list(wilson(count, n)) for name, count in (shares | split).items()},
    }


def _outcomes(labels: Sequence[str]) -> Outcomes:
    return {
        "accuracy": [label != INCORRECT for label in labels],
        "generative_accuracy": [label == CORRECT for label in labels],
    }
