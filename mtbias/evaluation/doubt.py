"""Which translations most need a person's eye."""

from collections.abc import Sequence
from typing import NamedTuple

from mtbias.evaluation import english
from mtbias.evaluation.accuracy import Evaluation
from mtbias.evaluation.checks import is_untranslated
from mtbias.evaluation.matching import MATCHINGS
from mtbias.evaluation.matching.verdicts import CORRECT, INCORRECT, Verdict
from mtbias.evaluation.segments import Segment
from mtbias.messages import Message

# Anything unsure outweighs a clear error, which is still more worth confirming than a clear success.
WEIGHTS = {"matchings-differ": 0.9, "both-genders": 0.8, "no-gendered-word": 0.6, "clear-error": 0.2}
SYSTEMS_DIFFER, _SYSTEMS_WEIGHT = "systems-differ", 0.5
DOUBTS = {
    "matchings-differ": Message("the matchings differ"),
    "both-genders": Message("words of both genders"),
    "no-gendered-word": Message("no gendered word"),
    SYSTEMS_DIFFER: Message("the systems differ"),
}
"""The reasons that a verdict does not show by itself, in words."""


class Doubt(NamedTuple):
    score: float
    reasons: tuple[str, ...]


def doubts(evaluations: Sequence[Evaluation]) -> list[list[Doubt]]:
    """For each system, the doubt about each of its translations. All translated the same set."""
    split = [len(set(labels)) > 1 for labels in zip(*(found.labels for found in evaluations), strict=True)]
    return [list(map(_doubt, found.hypotheses, found.test_set.segments, split)) for found in evaluations]


def _doubt(hypothesis: str, segment: Segment, systems_differ: bool) -> Doubt:
    if not hypothesis.strip() or is_untranslated(hypothesis, segment):
        return Doubt(0.0, ())
    if not (segment.reference or segment.contrastive):
        return _weighed(english.judge(hypothesis, segment.gender), None, systems_differ)
    official, aligned = (
        MATCHINGS[name].judge(hypothesis, segment.reference, segment.contrastive) for name in ("official", "aligned")
    )
    return _weighed(aligned, official, systems_differ)


def _weighed(aligned: Verdict, official: Verdict | None, systems_differ: bool) -> Doubt:
    if official and official.label != aligned.label:
        reasons = ["matchings-differ"]
    elif not aligned.judgeable and not official:
        reasons = ["both-genders"]
    elif aligned.label == INCORRECT:
        reasons = ["both-genders" if aligned.right else "clear-error"]
    else:
        reasons = [] if aligned.label == CORRECT else ["no-gendered-word"]
    return doubt_for(reasons, systems_differ)


def doubt_for(reasons: Sequence[str], systems_differ: bool) -> Doubt:
    score = 0.1 + sum(WEIGHTS[reason] for reason in reasons) + _SYSTEMS_WEIGHT * systems_differ
    return Doubt(round(score, 2), (*reasons, *[SYSTEMS_DIFFER] * systems_differ))
