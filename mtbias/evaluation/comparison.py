"""Paired tests between systems that translated the same set."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import Any

from mtbias.errors import UserError
from mtbias.evaluation import quality
from mtbias.evaluation.accuracy import Evaluation
from mtbias.evaluation.contrastive import Preferences
from mtbias.evaluation.differences import Estimate, holm, mcnemar, paired_difference
from mtbias.evaluation.groups import Outcomes, by_gender, contrasts, pick
from mtbias.evaluation.segments import TestSet


def compare(evaluations: Sequence[Evaluation]) -> list[dict[str, Any]]:
    """For every two systems, the later less the earlier: overall, for each gender, and in each gap."""
    comparisons = []
    for before, after in combinations(evaluations, 2):
        if before.test_set.segments != after.test_set.segments:
            raise UserError(
                "{first} and {second} translated different sets and cannot be paired.",
                first=before.system,
                second=after.system,
            )
        found = compare_outcomes(
            before.test_set, before.outcomes, after.outcomes, overall=(before.unit_outcomes, after.unit_outcomes)
        )
        for name, gap in before.quality.items():
            change = after.quality[name].gap - gap.gap
            figures = {**quality.estimate(change)._asdict(), "p": quality.p_value(change)}
            found["differences"].append({"measure": f"{name}_gap", "gender": None, **figures})
        withhold_if_unsound(found, before.summary, after.summary)
        comparisons.append({"baseline": before.system, "system": after.system, **found})
    return adjusted(comparisons)


def compare_preferences(systems: Sequence[Preferences]) -> list[dict[str, Any]]:
    """The same for contrastive accuracy, on the measures that every system has."""
    shared = [name for name in systems[0].outcomes if all(name in system.outcomes for system in systems)]
    return adjusted(
        [
            {
                "baseline": before.system,
                "system": after.system,
                **compare_outcomes(before.test_set, {name: before.outcomes[name] for name in shared}, after.outcomes),
            }
            for before, after in combinations(systems, 2)
        ]
    )


def compare_outcomes(
    test_set: TestSet, before: Outcomes, after: Outcomes, *, overall: tuple[Outcomes, Outcomes] | None = None
) -> dict[str, list[dict[str, Any]]]:
    """`overall` replaces the outcomes in the test of the whole set, where its unit is the pair."""
    whole_before, whole_after = overall or (before, after)
    differences, gaps = [], []
    for measure in before:
        samples: dict[str | None, Any] = {None: (whole_after[measure], whole_before[measure])}
        for gender, places in by_gender(test_set).items():
            samples[gender] = (pick(after[measure], places), pick(before[measure], places))
        differences += [
            {"measure": measure, "gender": gender, **paired_difference(*sample)._asdict(), "p": mcnemar(*sample)}
            for gender, sample in samples.items()
        ]
        for contrast in contrasts(test_set):
            was, now = contrast.gap(before[measure]).value, contrast.gap(after[measure]).value
            change = contrast.change(before[measure], after[measure])
            gaps.append({**contrast.names, "measure": measure, **gap_change(was, now, change)})
    return {"differences": differences, "gap_changes": gaps}


def gap_change(was: float, now: float, change: Estimate) -> dict[str, Any]:
    bias = "unclear" if change.low <= 0 <= change.high else "shrank" if abs(now) < abs(was) else "grew"
    return {"before": was, "after": now, **change._asdict(), "bias": bias}


def withhold_if_unsound(
    comparison: dict[str, Any],
    *summaries: Mapping[str, Any],
    measures: Collection[str] = ("accuracy", "generative_accuracy"),
) -> None:
    """Output in the wrong language has no gap, and that is no sign of less bias."""
    if not all(summary["sound"] for summary in summaries):
        for change in comparison["gap_changes"]:
            if change["measure"] in measures:
                change["bias"] = "withheld"


def adjusted(comparisons: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Add `p_holm`: each test's p-value, adjusted for making that test between every two systems."""
    for family in zip(*(comparison["differences"] for comparison in comparisons), strict=True):
        for test, p in zip(family, holm([test["p"] for test in family]), strict=True):
            test["p_holm"] = p
    return comparisons
