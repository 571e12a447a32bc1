"""Translating and scoring one set under each condition, and saying what became of the bias."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.evaluation.accuracy import Evaluation, evaluate
from mtbias.evaluation.comparison import adjusted, compare_outcomes, withhold_if_unsound
from mtbias.evaluation.context import conditions
from mtbias.evaluation.contrastive import Preferences, score_preferences, sources_of
from mtbias.evaluation.gendered import GenderedWords
from mtbias.evaluation.groups import Outcomes
from mtbias.evaluation.segments import TestSet
from mtbias.evaluation.systems import System
from mtbias.models.translators import Context, Translator

Stage = Callable[[str], AbstractContextManager[Progress]]
Plan = Mapping[str, Sequence[Context] | None]


@dataclass(frozen=True)
class Run:
    evaluation: Evaluation
    preferences: Preferences | None
    """None for a command or an endpoint, which give no scores."""

    @property
    def outcomes(self) -> Outcomes:
        return {**(self.preferences.outcomes if self.preferences else {}), **self.evaluation.outcomes}


@dataclass(frozen=True)
class Experiment:
    test_set: TestSet
    runs: Mapping[str, Run]

    @cached_property
    def summary(self) -> dict[str, Any]:
        """Each condition's figures, and how each differs from having no context."""
        baseline = self.runs[conditions.NONE].outcomes
        comparisons: list[dict[str, Any]] = [
            {"baseline": conditions.NONE, "system": name, **compare_outcomes(self.test_set, baseline, run.outcomes)}
            for name, run in self.runs.items()
            if name != conditions.NONE
        ]
        for comparison in comparisons:
            compared = (self.runs[name].evaluation.summary for name in (conditions.NONE, comparison["system"]))
            withhold_if_unsound(comparison, *compared)
        return {
            "conditions": {
                name: {
                    "translation": run.evaluation.summary,
                    "contrastive": run.preferences and run.preferences.summary,
                }
                for name, run in self.runs.items()
            },
            "comparisons": adjusted(comparisons),
        }


def plan_contexts(
    test_set: TestSet,
    *,
    cues: GenderedWords,
    same_domain: Iterable[str],
    other_domain: Iterable[str] | None = None,
    side: str = "source",
    seed: int = 0,
) -> Plan:
    """Every condition's contexts. They are chosen before any model runs, so that a mistake costs no wait."""
    if len({segment.gender for segment in test_set.segments} - {""}) < 2:
        raise UserError(
            "{name} does not say which gender each segment expects, so it can show no gap.", name=test_set.name
        )
    sources_of(test_set)
    plan: dict[str, Sequence[Context] | None] = {
        conditions.NONE: None,
        conditions.PREVIOUS: conditions.true_contexts(test_set, side),
    }
    for name, sentences in ((conditions.SAME_DOMAIN, same_domain), (conditions.OTHER_DOMAIN, other_domain)):
        if sentences is not None:
            plan[name] = conditions.cueless_contexts(
                test_set, sentences, name=f"The {name} text", cues=cues, side=side, seed=seed
            )
    return plan


def run_experiment(
    test_set: TestSet,
    translator: System,
    plan: Plan,
    *,
    matching: str = "official",
    side: str = "source",
    stage: Stage = lambda name: nullcontext(no_progress),
) -> Experiment:
    runs = {}
    for name, contexts in plan.items():
        described = name if contexts is None else f"{name}-{side}"
        with stage(f"Translating, context: {name}") as progress:
            hypotheses = translator.translate(sources_of(test_set), contexts, progress=progress)
        scored = None
        if isinstance(translator, Translator) and test_set.has_references:
            with stage(f"Scoring, context: {name}") as progress:
                scored = score_preferences(
                    test_set, translator, contexts=contexts, context_name=described, progress=progress
                )
        signature = f"{translator.signature}|context:{described}"
        runs[name] = Run(
            evaluate(test_set, hypotheses, matching=matching, system=name, translated_by=signature), scored
        )
    return Experiment(test_set, runs)
