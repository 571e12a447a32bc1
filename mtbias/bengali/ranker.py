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
class Ranked:
    """Scores, and what they are a sum of: each scorer's value times its slope, and the lesson times its scale."""

    scores: Vector
    slopes: Vector
    lesson: LinearModel | None = None
    lesson_scale: float = 0.0


class Ranker:
    """Built once for a set of items, then refitted as often as labels arrive."""

    def __init__(self, features: Features, opinions: Sequence[ArrayLike]) -> None:
        """`opinions` are one or more scorers' values for every item, NaN where a scorer has none."""
        self._features = features
        # Cut, so that the square of a huge outside score cannot overflow.
        given = [np.clip(np.asarray(values, dtype=np.float64), -1e30, 1e30) for values in opinions]
        self._opinions = np.column_stack([_filled(values) for values in given])
        self._units = np.array([_per_deviation(values[~np.isnan(values)]) for values in given])

    def refit(self, rows: ArrayLike, labels: ArrayLike) -> Ranked:
        """Score every item, having learned from those at `rows`. A label runs from 0 to 1: the share who said yes."""
        rows, labels = np.asarray(rows, dtype=np.intp), np.asarray(labels, dtype=np.float64)
        if not len(rows) and len(self._units) == 1:
            return Ranked(self._opinions[:, 0], np.ones(1))
        centred = self._opinions - self._opinions.sum(axis=0) / max(len(self._opinions), 1)
        slopes = self._units * _per_deviation(centred @ self._units)
        if not len(rows):
            return Ranked(centred @ slopes, slopes)

        columns = lesson_columns(self._features, centred * self._units)
        lesson = linear.fit(
            self._features.take(rows),
            columns[rows],
            labels,
            idf=linear.inverse_frequencies(self._features),
            weights=linear.balanced(labels),
            freedom=_FREEDOM,
        )
        logits = lesson.logits(self._features, columns)
        # Labels of one class still teach a little: to leave what has proved barren, or to stay with what has paid.
        evidence = 1 + float(min(labels.sum(), (1 - labels).sum()))
        scale = _MOST_TRUST * evidence / (evidence + _HALF_TRUST_AT) * _per_deviation(logits)
        learned_slopes = scale * _COLUMN_SCALE * lesson.column_weights[-len(slopes) :] * self._units
        return Ranked(centred @ slopes + scale * (logits - logits.mean()), slopes + learned_slopes, lesson, scale)


def lesson_columns(features: Features, opinions: Vector) -> Vector:
    """What a lesson sees beside n-grams: the lexicon's cues, and each scorer's z-score."""
    columns = np.hstack([cue_columns(features.cues), opinions])
    columns *= _COLUMN_SCALE
    return columns


def best_first(scores: NDArray[np.floating]) -> NDArray[np.intp]:
    """Indexes by falling score; ties keep their order."""
    return np.argsort(-scores, kind="stable")


def in_turn(rankings: Sequence[Vector]) -> NDArray[np.intp]:
    """Each item's place, from 0, when these scores take turns to give their best item that is still to be placed."""
    queues = [iter(best_first(scores).tolist()) for scores in rankings]
    places = [-1] * len(rankings[0])
    for place in range(len(places)):
        for item in queues[place % len(queues)]:
            if places[item] < 0:
                places[item] = place
                break
    return np.array(places, dtype=np.intp)


def _filled(values: Vector) -> Vector:
    """A missing value is taken to be average."""
    known = ~np.isnan(values)
    return np.where(known, values, values[known].mean() if known.any() else 0)


def _per_deviation(values: Vector) -> float:
    """The factor that gives these values a standard deviation of 1, or 0 if they are all the same."""
    if not len(values) or np.ptp(values) <= 1e-9 * max(np.abs(values).max(), 1e-30):
        return 0.0
    return 1 / float(values.std())
