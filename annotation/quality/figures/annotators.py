"""Each annotator's work, and flags for a person to review. Disagreeing with others is never one of them (rule 9)."""

from collections import Counter, defaultdict
from statistics import median
from typing import Any

from annotation.models.answers import Outcome
from annotation.quality.figures.evidence import Evidence, Response
from annotation.quality.figures.gold import GoldScores

RUSHING, ONE_ANSWER = "rushing", "one-answer"
FEWEST_TO_FLAG = 20
# Twice a fluent reader's speed, with bounds: a slur or a long comment may be judged before its end.
MILLISECONDS_PER_CHARACTER, QUICKEST, SLOWEST = 20, 800, 3000
# Where nobody else saw an item, the chance assumed that another answer was called for.
ASSUMED_VARIETY = 0.1


def annotator_figures(evidence: Evidence) -> dict[int, dict[str, Any]]:
    """By participant, those left out included, so that leaving someone out can be reviewed."""
    work: dict[int, list[Response]] = {person: [] for person, _ in evidence.passed}
    votes: dict[int, Counter[Any]] = defaultdict(Counter)
    for response in (*evidence.counted, *evidence.left_out):
        work.setdefault(response.person, []).append(response)
        if evidence.first and (value := response.to(evidence.first)) is not None:
            votes[response.item][evidence.first.kind.vote(value)] += 1
    gold = GoldScores(evidence)
    return {person: _figures(evidence, person, responses, votes, gold) for person, responses in work.items()}


def _figures(
    evidence: Evidence, person: int, responses: list[Response], votes: dict[int, Counter[Any]], gold: GoldScores
) -> dict[str, Any]:
    first = evidence.first
    choices = {r.item: first.kind.vote(value) for r in responses if first and (value := r.to(first)) is not None}
    sure = {item: value for item, value in choices.items() if first and first.is_definite(value)}
    timed = [(r.milliseconds, evidence.items[r.item].length) for r in responses if r.milliseconds is not None]
    hasty = sum(ms < min(max(length * MILLISECONDS_PER_CHARACTER, QUICKEST), SLOWEST) for ms, length in timed)
    usual, times = Counter(choices.values()).most_common(1)[0] if choices else (None, 0)
    flags = {
        RUSHING: len(timed) >= FEWEST_TO_FLAG and hasty > len(timed) / 2,
        ONE_ANSWER: _always_the_same(choices, usual, times, votes),
    }
    return {
        "answered": len(responses),
        "unsure": len(choices) - len(sure),
        "skipped": evidence.passed[person, Outcome.SKIPPED],
        "unclear": evidence.passed[person, Outcome.UNCLEAR],
        "median_ms": median(ms for ms, _ in timed) if timed else None,
        "hasty": {"count": hasty, "n": len(timed)},
        "usual_answer": {"value": usual, "count": times, "n": len(choices)},
        **gold.of(person, choices),
        "flags": [flag for flag, raised in flags.items() if raised],
    }


def _always_the_same(choices: dict[int, Any], usual: Any, times: int, votes: dict[int, Counter[Any]]) -> bool:
    """Bias is rare, so thirty "no"s in a row are nothing odd unless others who saw those items answered otherwise."""
    if len(choices) < FEWEST_TO_FLAG or times < 0.98 * len(choices):
        return False
    expected = 0.0
    for item, own in choices.items():
        others = votes[item].total() - 1
        expected += 1 - (votes[item][usual] - (own == usual)) / others if others else ASSUMED_VARIETY
    return expected >= 5 and len(choices) - times <= expected / 10
