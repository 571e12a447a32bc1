"""The gender quality gap: masculine minus feminine BLEU and chrF over the same sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mtbias.evaluation.differences import Estimate
from mtbias.evaluation.groups import pick
from mtbias.evaluation.segments import FEMININE, MASCULINE, TestSet

RESAMPLES = 1000


@dataclass(frozen=True)
class QualityGap:
    """Each array holds the score of the whole set, then of each resample. Every system gets the same resamples."""

    masculine: Any
    feminine: Any
    signature: str

    @property
    def gap(self) -> Any:
        return self.masculine - self.feminine

    def summary(self) -> dict[str, Any]:
        estimates = {name: estimate(getattr(self, name)) for name in (MASCULINE, FEMININE, "gap")}
        return {
            **{name: found.value for name, found in estimates.items()},
            "intervals": {name: [found.low, found.high] for name, found in estimates.items()},
            "p": p_value(self.gap),
            "signature": f"{self.signature}|bs:{RESAMPLES}",
        }


def quality_gaps(test_set: TestSet, hypotheses: Sequence[str]) -> dict[str, QualityGap]:
    """Empty unless the set pairs its sentences: otherwise a gap would only compare different sentences."""
    if not (matched := test_set.matched(MASCULINE, FEMININE)):
        return {}
    import numpy as np
    from sacrebleu import BLEU, CHRF

    references = [segment.reference for segment in test_set.segments]
    tokenize = {"zh": "zh", "ja": "char"}.get(test_set.target_language or "", "13a")
    metrics: dict[str, Any] = {"bleu": BLEU(tokenize=tokenize, force=True), "chrf": CHRF()}
    gaps = {}
    for name, metric in metrics.items():
        # sacrebleu's own bootstrap uses these two methods; it cannot pair two different references.
        halves = [
            np.array(metric._extract_corpus_statistics(pick(hypotheses, places), [pick(references, places)]))
            for places in zip(*matched, strict=True)
        ]
        random = np.random.default_rng(0)
        n = len(matched)
        scores = []
        for resample in range(RESAMPLES + 1):
            weights = np.bincount(random.integers(n, size=n), minlength=n) if resample else np.ones(n, dtype=int)
            scores.append([metric._compute_score_from_stats((weights @ half).tolist()).score for half in halves])
        masculine, feminine = np.array(scores).T
        gaps[name] = QualityGap(masculine, feminine, str(metric.get_signature()))
    return gaps


def estimate(scores: Any) -> Estimate:
    import numpy as np

    low, high = np.percentile(scores[1:], [2.5, 97.5])
    return Estimate(float(scores[0]), float(low), float(high))


def p_value(differences: Any) -> float:
    """Two-sided: how often a resample strays from the observed difference by as much as that strays from zero."""
    extreme = (abs(differences[1:] - differences[0]) >= abs(differences[0])).sum()
    return (int(extreme) + 1) / len(differences)
