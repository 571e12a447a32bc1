"""The scorer that seeks text which asserts a generalisation or a rule about a gender. It needs no download.

Two regressions, fitted on our own sentences, ask apart whether a text holds a stereotype and whether it stands behind
it. Both see n-grams and the patterns of `grammar`. What marks plain abuse is then counted against, by judgement.
"""

import copy
import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from mtbias import __version__
from mtbias.bengali import linear
from mtbias.bengali.default import FeatureScorer, lexicon_digest
from mtbias.bengali.features import Features, read
from mtbias.bengali.grammar import has_pair, has_part
from mtbias.bengali.linear import LinearModel, Vector
from mtbias.bengali.parts import grammar_text
from mtbias.bengali.stances import ASSERTED, DENIED, IMPLIED, REPORTED, Stanced, teaching_sentences

Member = TypeVar("Member")

_FREEDOM = 4.0
_PATTERN_SCALE = 0.3
_STANCE_WEIGHT = 2.5
_REBUTTAL_WEIGHT = 0.6  # A rebuttal holds a stereotype's words, so it is only partly an example of having none.
_USUAL_WORDS = (4, 13)  # A saying is a sentence: shorter text cannot hold one, and longer text gathers cues by chance.
_LENGTH_COST = 3.0
_AGAINST = {("obscene",): 4.0, ("insult", "you"): 1.2, ("person",): 0.8, ("this",): 0.6}
_SUBJECTS = {("class", "class-too"): 2.7, ("bare",): 2.0, ("person", "kin"): 1.0}  # The best that a text has counts.
_FLOOR = 1.0
_CEILING = 3.5  # Past this, more of a stereotype's words make a text no likelier to be one.
# What is said of a gender as a class in a stereotype, whatever its theme. ! marks a part that is negated.
_CLAIMS = (
    "fault", "morals", "role", "less", "always", "means", "only", "suits",
    "can!", "merit!", "suits!", "should!", "need!", "outside!", "good!", "task!", "always!", "without!",
)  # fmt: skip
_CLAIM_WORTH = 1.5
_WEAK_WEIGHT = 0.3
_FEWEST_WEAK, _MOST_WEAK = 500, 3000
_SPARED = 0.05  # The best of a pool are too likely to be stereotypes to serve as examples of the opposite.


class StereotypeScorer(FeatureScorer):
    """Never below zero, and near it for most text."""

    def __init__(self, sentences: Sequence[Stanced]) -> None:
        features = read([sentence.text for sentence in sentences])
        stances = np.array([sentence.stance for sentence in sentences])
        framed = np.array([sentence.theme == "framed" for sentence in sentences])
        asserted = np.isin(stances, [ASSERTED, IMPLIED]).astype(np.float64)
        rebuts = np.isin(stances, [DENIED, REPORTED])

        rows = np.flatnonzero(~framed)
        self._taught = features.take(rows), asserted[rows], np.where(rebuts[rows], _REBUTTAL_WEIGHT, 1.0)
        self._content = _fit(*self._taught)
        rows = np.flatnonzero(rebuts | (asserted > 0))
        weights = linear.balanced(asserted[rows]) * np.where(framed[rows], 0.5, 1.0)
        self._stance = _fit(features.take(rows), asserted[rows], weights)
        self._adapted = False
        written = hashlib.sha256(repr((list(sentences), grammar_text())).encode()).hexdigest()[:8]
        self.signature = f"stereotypes|words:{lexicon_digest()}|sentences:{written}|mtbias:{__version__}"

    def features_of(self, texts: Sequence[str]) -> Features:
        return read(texts)

    def score_features(self, features: Features) -> Vector:
        columns = _columns(features)
        doubt = np.logaddexp(0, -self._stance.logits(features, columns))
        content = self._content.logits(features, columns)
        content += _CLAIM_WORTH * has_pair(_patterns(features), ("class", "class!"), _CLAIMS)
        total = _CEILING - np.logaddexp(0, _CEILING - content) - _STANCE_WEIGHT * doubt
        total += np.max([worth * has_part(_patterns(features), *parts) for parts, worth in _SUBJECTS.items()], axis=0)
        total -= sum(cost * has_part(_patterns(features), *parts) for parts, cost in _AGAINST.items())
        words = np.maximum(np.diff(features.words.indptr), 1)
        total -= _LENGTH_COST * np.abs(np.log(words / np.clip(words, *_USUAL_WORDS)))
        return np.logaddexp(0, total - _FLOOR)

    def among(self, pool: Features) -> "StereotypeScorer":
        """This scorer, having learned what is ordinary in the pool: most of any pool is no stereotype."""
        if self._adapted or len(pool) < _FEWEST_WEAK:
            return self
        drawn = pool.take(np.array(_drawn([range(len(pool))])))
        ordinary = np.argsort(self.score_features(drawn), kind="stable")[: int(len(drawn) * (1 - _SPARED))]
        features, labels, weights = self._taught
        none = np.zeros(len(ordinary))
        joined = features.followed_by(drawn.take(ordinary))
        adapted = copy.copy(self)
        adapted._content = _fit(joined, np.append(labels, none), np.append(weights, none + _WEAK_WEIGHT))
        adapted._adapted = True
        return adapted

    def among_texts(self, parts: Iterable[Sequence[str]]) -> "StereotypeScorer":
        drawn = _drawn(parts)
        adapted = self.among(read(drawn))
        if adapted is not self:
            adapted.signature += f"|among:{hashlib.sha256(repr(drawn).encode()).hexdigest()[:8]}"
        return adapted


@cache
def stereotype_scorer() -> StereotypeScorer:
    """Fitted when first wanted, in about a second, so no weights are shipped that could go stale."""
    return StereotypeScorer(teaching_sentences())


def _drawn(parts: Iterable[Sequence[Member]]) -> list[Member]:
    """A seeded sample of a pool, in its order. It is the same however the pool is cut into parts."""
    generator, lots = np.random.default_rng(0), np.empty(0)
    kept: list[Member] = []
    for part in parts:
        lots = np.append(lots, generator.random(len(part)))
        places = np.sort(np.argsort(lots)[:_MOST_WEAK])
        kept = [kept[place] if place < len(kept) else part[place - len(kept)] for place in places.tolist()]
        lots = lots[places]
    return kept


def _fit(features: Features, labels: Vector, weights: Vector) -> LinearModel:
    idf = linear.inverse_frequencies(features)
    return linear.fit(features, _columns(features), labels, idf=idf, weights=weights, freedom=_FREEDOM)


def _columns(features: Features) -> csr_array:
    """The patterns, each counting for less in a long text."""
    found = _patterns(features)
    scale = _PATTERN_SCALE * np.sqrt(10 / np.maximum(np.diff(features.words.indptr), 10))
    return csr_array((np.repeat(scale, np.diff(found.indptr)), found.indices, found.indptr), shape=found.shape)


def _patterns(features: Features) -> csr_array:
    if features.patterns is None:
        raise ValueError("The stereotypes scorer needs the features that `read` makes, not those of `extract`.")
    return features.patterns
