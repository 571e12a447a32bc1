"""How common finds are among all of a study's items, from the random sample alone (rule 7)."""

import math
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any

from annotation.models.studies import Study
from annotation.quality.progress import sampled_from
from mtbias.statistics.intervals import proportion, wilson

# One item on a phone in a drawer must not hold up the whole sample.
MOST_MISSING = 0.05


def leading_run(permutation: Iterable[int], seen: Collection[int]) -> list[int]:
    """The longest start of the permutation that annotators have all but finished.

    Any start of a random order is a random sample, whoever put its items before annotators. Further on only the
    ranker's favourites have been seen, and counting those would flatter the rate.
    """
    run: list[int] = []
    missing = length = 0
    for item in permutation:
        run.append(item)
        if item not in seen:
            missing += 1
            if missing > MOST_MISSING * len(seen) / (1 - MOST_MISSING):
                break
        elif missing <= MOST_MISSING * len(run):
            length = len(run)
    return run[:length]


def random_sample(study: Study, seen: Collection[int]) -> list[int]:
    return leading_run(sampled_from(study).order_by("draw", "pk").values_list("pk", flat=True).iterator(5000), seen)


def estimate_prevalence(*, found: int, judged: int, unseen: int) -> dict[str, Any]:
    """The sample's rate. Its unseen items are those that the ranker passed over, so the low end takes them as clean."""
    return asdict(proportion(found, judged)) | {"low": wilson(found, judged + unseen).low}


def estimate_remaining(
    prevalence: dict[str, Any], *, items: int, judged: int, found: int
) -> dict[str, int | None] | None:
    """Finds that are still among the items with no label: those expected outside the sample, less those made there."""
    if prevalence["rate"] is None:
        return None
    outside, unlabelled = items - prevalence["n"], items - judged

    def left(rate: float) -> float:
        return min(max(outside * rate - (found - prevalence["count"]), 0), unlabelled)

    # The items outside the sample vary about the true rate too, which matters once they are few.
    widen = math.sqrt(items / outside) if outside else 0
    rate, low, high = prevalence["rate"], prevalence["low"], prevalence["high"]
    return {
        "estimate": round(left(rate)),
        "low": math.floor(left(rate - (rate - low) * widen)),
        "high": math.ceil(left(rate + (high - rate) * widen)),
        "unlabelled": unlabelled,
    }
