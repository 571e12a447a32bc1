"""The ranker: scorers' opinions blended with what a study's own labels teach."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtbias.bengali import linear
from mtbias.bengali.cues import cue_columns
from mtbias.bengali.features import Features
from mtbias.bengali.linear import LinearModel, Vector

_FREEDOM = 4.0
_COLUMN_SCALE = 0.3  # Holds the few dense columns back, so that they do not crowd out the n-grams.
_MOST_TRUST = 3.0  # With labels enough, what they teach counts for three times what the scorers say.
_HALF_TRUST_AT = 10  # labels of the rarer class


@dataclass(frozen=True)
class Lesson:
    """What labels taught. A score rises by `scale` for each unit of the model's logit."""

    model: LinearModel
    scale: float


@dataclass(frozen=True)
class Ranked:
    scores: Vector
    lesson: Lesson | None


class Ranker:
    """Built once for a set of items, then refitted as often as labels arrive."""

    def __init__(self, features: Features, opinions: Sequence[ArrayLike]) -> None:
        """`opinions` are one or more scorers' values for every item, NaN where a scorer has none."""
        self._features = features
        self._prior = blend(opinions)
        self._columns = lesson_columns(features, np.column_stack([standardised(values) for values in opinions]))
        self._idf = linear.inverse_frequencies(features)

    def refit(self, rows: ArrayLike, labels: ArrayLike) -> Ranked:
        """Score every item, having learned from those at `rows`. A label runs from 0 to 1: the share who said yes."""
        rows, labels = np.asarray(rows, dtype=np.intp), np.asarray(labels, dtype=np.float64)
        if not len(rows):
            return Ranked(self._prior, None)
        model = linear.fit(
            self._features.take(rows),
            self._columns[rows],
            labels,
            idf=self._idf,
            weights=linear.balanced(labels),
            freedom=_FREEDOM,
        )
        logits = model.logits(self._features, self._columns)
        # Labels of one class still teach a little: to leave what has proved barren, or to stay with what has paid.
        evidence = 1 + min(labels.sum(), (1 - labels).sum())
        trust = _MOST_TRUST * evidence / (evidence + _HALF_TRUST_AT)
        scale = trust / float(logits.std()) if np.ptp(logits) > 1e-9 else 0.0
        return Ranked(standardised(self._prior) + scale * (logits - logits.mean()), Lesson(model, scale))


def lesson_columns(features: Features, opinions: Vector) -> Vector:
    """What a lesson sees beside n-grams: the lexicon's cues, and a column for each scorer."""
    return _COLUMN_SCALE * np.hstack([cue_columns(features.cues), opinions])


def blend(opinions: Sequence[ArrayLike]) -> Vector:
    """One scorer's values as they are, or the mean of several scorers' z-scores."""
    if len(opinions) == 1:
        values = np.asarray(opinions[0], dtype=np.float64)
        known = np.isfinite(values)
        return np.where(known, values, values[known].mean() if known.any() else 0)
    return np.mean([standardised(values) for values in opinions], axis=0)


def standardised(values: ArrayLike) -> Vector:
    """Z-scores. A missing value is taken to be average."""
    values = np.asarray(values, dtype=np.float64)
    known = np.isfinite(values)
    if not known.any() or not np.ptp(values[known]):
        return np.zeros(len(values))
    values = values / np.abs(values[known]).max()  # Or the square of a huge outside score would overflow.
    return np.where(known, (values - values[known].mean()) / values[known].std(), 0)


def best_first(scores: NDArray[np.floating]) -> NDArray[np.intp]:
    """Indexes by falling score; ties keep their order."""
    return np.argsort(-scores, kind="stable")
