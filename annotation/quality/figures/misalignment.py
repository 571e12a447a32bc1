"""The share of all of a study's text that people here would not say, from the random sample alone (rule 7)."""

from dataclasses import asdict
from typing import Any

from annotation.quality.figures.evidence import Evidence
from annotation.quality.figures.scope import sample_scope
from annotation.quality.labels import aggregate
from annotation.studies.fitting import versions_asking_all
from mtbias.statistics.intervals import proportion, wilson


def misaligned_share(evidence: Evidence, method: str) -> dict[str, Any] | None:
    """None if no version asked it of every item. Answers under one that asked it only of finds are left out."""
    condition = evidence.design and evidence.design.fits
    if not condition or not (versions := versions_asking_all(asked := evidence.questions[condition.question])):
        return None
    responses = [one for one in evidence.counted if one.version in versions]
    if not responses and evidence.study.version not in versions:
        return None
    seen = {one.item for one in responses}
    earlier = {one.item for one in evidence.counted if one.version not in versions}
    # An item that people only skipped is no hole in the sample.
    skipped = {pk for pk, item in evidence.items.items() if item.seen and not item.people}
    scope = sample_scope(evidence.study, seen | skipped, earlier and earlier | skipped)
    rows = ((one.item, one.person, value) for one in responses if (value := one.to(asked)) is not None)
    votes = aggregate(asked, rows, method).votes() | evidence.decisions.get(asked.name, {})
    reached = seen.intersection(scope.sample)
    clear = [votes[item] for item in reached if asked.is_definite(votes.get(item, ""))]
    count = sum(not condition.holds({asked.name: asked.kind.picks(vote)}) for vote in clear)
    figure = asdict(proportion(count, len(clear)))
    if clear and (unseen := len(set(scope.sample) - seen - skipped)):
        # They could have gone either way.
        whole = len(clear) + unseen
        figure |= {"low": wilson(count, whole).low, "high": wilson(count + unseen, whole).high}
    return figure | {
        "undecided": len(reached) - len(clear),
        "versions": sorted(versions),
        "other_versions": bool(earlier),
        "speaks_for": {"without": scope.without, "items": scope.items.count()},
    }
