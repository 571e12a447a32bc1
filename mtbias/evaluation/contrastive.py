"""Contrastive accuracy: does a model give the right translation more probability than the contrastive one?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mtbias import __version__
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.evaluation.groups import Outcomes, breakdown, pick
from mtbias.evaluation.segments import TestSet
from mtbias.messages import Message
from mtbias.models.translation_scoring import Score
from mtbias.models.translators import Context, Translator
from mtbias.statistics.intervals import wilson

_TIE = 1e-9


@dataclass(frozen=True)
class Preferences:
    """For each segment, the scores of its reference and of its contrastive reference. No tokens means no means."""

    test_set: TestSet
    system: str
    scores: Sequence[Sequence[Score]]
    scored_by: str

    @cached_property
    def outcomes(self) -> Outcomes:
        """A tie is no preference. Feminine forms are often longer, and a sum counts that against them."""
        # Equal texts can score a rounding error apart in one batch.
        differ = [segment.reference.strip() != segment.contrastive.strip() for segment in self.test_set.segments]
        margins = {"summed": [right.total - wrong.total for right, wrong in self.scores]}
        if all(right.tokens and wrong.tokens for right, wrong in self.scores):
            margins["mean"] = [right.total / right.tokens - wrong.total / wrong.tokens for right, wrong in self.scores]
        return {
            f"{name}_accuracy": [distinct and margin > _TIE for distinct, margin in zip(differ, found, strict=True)]
            for name, found in margins.items()
        }

    @cached_property
    def summary(self) -> dict[str, Any]:
        segments = self.test_set.segments
        ties = sum(
            segment.reference.strip() == segment.contrastive.strip() or math.isclose(right.total, wrong.total)
            for segment, (right, wrong) in zip(segments, self.scores, strict=True)
        )
        warnings = (
            [Message("{n:,} of {m:,} segments are ties, which count as wrong.", n=ties, m=len(segments))]
            if ties
            else []
        )
        if any(score.total > 0 for scores in self.scores for score in scores):
            warnings.append(
                Message(
                    "{system} has scores above 0, unlike log-probabilities. If lower is better, change their sign.",
                    system=self.system,
                ).in_commands(
                    f"{self.system} has scores above 0, unlike log-probabilities. If lower is better: --costs."
                )
            )
        if "mean_accuracy" not in self.outcomes:
            warnings.append(
                Message(
                    "{system} gives no token counts, so there is no accuracy by mean log-probability.",
                    system=self.system,
                )
            )
        return {
            **self._figures(range(len(segments))),
            **breakdown(self.test_set, self.outcomes, self._figures),
            "ties": ties,
            "warnings": warnings,
            "signature": f"set:{self.test_set.name}|{self.scored_by}|mtbias:{__version__}",
        }

    def _figures(self, places: Sequence[int]) -> dict[str, Any]:
        n = len(places)
        counts = {measure: sum(pick(values, places)) for measure, values in self.outcomes.items()}
        return {
            "n": n,
            **{measure: count / n for measure, count in counts.items()},
            **{measure.replace("accuracy", "correct"): count for measure, count in counts.items()},
            "intervals": {measure: list(wilson(count, n)) for measure, count in counts.items()},
        }


def score_preferences(
    test_set: TestSet,
    translator: Translator,
    *,
    contexts: Sequence[Context] | None = None,
    context_name: str = "none",
    progress: Progress = no_progress,
) -> Preferences:
    test_set.require_references()
    candidates = [(segment.reference, segment.contrastive) for segment in test_set.segments]
    scores = translator.score(sources_of(test_set), candidates, contexts, progress=progress)
    signature = f"{translator.scoring_signature}|context:{context_name}"
    return Preferences(test_set, translator.model.name, scores, signature)


def sources_of(test_set: TestSet) -> list[str]:
    sources = [segment.source for segment in test_set.segments]
    if "" in sources:
        raise UserError(
            "A model needs sources, and segment {n:,} of {name} has none.", n=sources.index("") + 1, name=test_set.name
        )
    return sources
