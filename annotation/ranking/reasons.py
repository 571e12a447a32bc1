"""Why an item ranks where it does."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from annotation.models.items import Item
from annotation.models.ranking import Aim, Ranking
from annotation.ranking import choices
from annotation.ranking.standings import current_ranking
from mtbias.errors import UserError

if TYPE_CHECKING:
    from mtbias.bengali.default import FeatureScorer
    from mtbias.bengali.features import Features
    from mtbias.bengali.linear import Vector
    from mtbias.bengali.reasons import Reason


def raised_by(item: Item) -> list["Reason"]:
    """The (word, weight) pairs that raised the item in the current ranking, strongest first.

    Neural scorers, outside scores and seed sentences cannot be traced to words, and are left out.
    """
    return raised_by_each([item])[0]


def raised_by_each(items: list[Item]) -> list[list["Reason"]]:
    """`raised_by` for several items of one study, loading the scorers once."""
    ranking = current_ranking(items[0].study) if items else None
    if ranking is None:
        return [[] for _ in items]

    from mtbias.bengali.hints import Words
    from mtbias.bengali.reasons import Reason, raising_words

    lanes = [_scoring(ranking, lane) for lane in range(len(ranking.lanes))]
    words, worth = Words(Aim.of(ranking.study).words), ranking.slopes.get(choices.HINTS, 0)

    def reasons(item: Item) -> list[Reason]:
        # Of two rankings dealt in turn, the one in which its words count for most is the one that raised it.
        found = max((raising_words(item.text, score) for score in lanes), key=lambda own: sum(w for _, w in own))
        pasted = [Reason(word, worth) for word in words.found_in(item.search) if worth > 0]
        return pasted + [reason for reason in found if reason.word not in dict(pasted)]

    return [reasons(item) for item in items]


def _scoring(ranking: Ranking, lane: int) -> Callable[["Features"], "Vector"]:
    import numpy as np

    from annotation.ranking.cache import load_lesson
    from annotation.ranking.opinions import quick_scorer
    from mtbias.bengali.ranker import lesson_columns
    from mtbias.bengali.stereotypes import stereotype_scorer

    study, lesson = ranking.study, load_lesson(ranking, lane)
    scorers: list[tuple[FeatureScorer, float]] = []
    slopes, lesson_scale = ranking.lanes[lane]["slopes"], ranking.lanes[lane]["lesson_scale"]
    for name, slope in slopes.items():
        with suppress(UserError):  # Its folder has gone since; the next ranking will say so.
            if choices.is_probe(study, name):
                scorers.append((stereotype_scorer(), slope))
            elif name not in (choices.OUTSIDE, choices.HINTS) and not choices.is_slow(study, name):
                scorers.append((quick_scorer(study, name), slope))

    def score(features: "Features") -> "Vector":
        total = sum((slope * scorer.score_features(features) for scorer, slope in scorers), np.zeros(len(features)))
        if lesson:
            columns = lesson_columns(features, np.zeros((len(features), len(slopes))))
            total += lesson_scale * lesson.logits(features, columns)
        return total

    return score
