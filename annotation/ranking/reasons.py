"""Why an item ranks where it does."""

from contextlib import suppress
from typing import TYPE_CHECKING

from annotation.models.items import Item
from annotation.ranking import choices
from annotation.ranking.standings import current_ranking
from mtbias.errors import UserError

if TYPE_CHECKING:
    from mtbias.bengali.reasons import Reason


def raised_by(item: Item) -> list["Reason"]:
    """The (word, weight) pairs that raised the item in the current ranking, strongest first.

    Neural scorers and outside scores cannot be traced to words, and are left out.
    """
    return raised_by_each([item])[0]


def raised_by_each(items: list[Item]) -> list[list["Reason"]]:
    """`raised_by` for several items of one study, loading the scorers once."""
    ranking = current_ranking(items[0].study) if items else None
    if ranking is None:
        return [[] for _ in items]

    import numpy as np

    from annotation.ranking.cache import load_lesson
    from annotation.ranking.ranking import quick_scorer
    from mtbias.bengali.features import Features
    from mtbias.bengali.ranker import lesson_columns
    from mtbias.bengali.reasons import raising_words

    study, lesson, scorers = items[0].study, load_lesson(ranking), []
    for name, slope in ranking.slopes.items():
        with suppress(UserError):  # Its folder has gone since; the next ranking will say so.
            if name != choices.OUTSIDE and not choices.is_slow(study, name):
                scorers.append((quick_scorer(study, name), slope))

    def score(features: Features) -> np.ndarray:
        total = sum((slope * scorer.score_features(features) for scorer, slope in scorers), np.zeros(len(features)))
        if lesson:
            columns = lesson_columns(features, np.zeros((len(features), len(ranking.slopes))))
            total += ranking.lesson_scale * lesson.logits(features, columns)
        return total

    return [raising_words(item.text, score) for item in items]
