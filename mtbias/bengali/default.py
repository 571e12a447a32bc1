"""The scorers that need no download: the lexicon, and the lexicon blended with n-grams fitted on our own sentences."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mtbias import __version__
from mtbias.bengali import linear
from mtbias.bengali.cues import cue_columns, lexicon_scores, mentions_gender
from mtbias.bengali.features import Features, extract
from mtbias.bengali.lexicon import shipped_lists
from mtbias.bengali.scorers import Scorer
from mtbias.bengali.sentences import Sentence, fitted_sentences
from mtbias.text.tokens import batches, tokenize

# Larger batches analyse fewer words twice; this size keeps a batch and its features near 200 MB.
CHARACTERS_AT_ONCE = 20_000_000
_NGRAM_SHARE = 0.5
_SHORT = 4  # words
_UNGENDERED_SHARE = 0.25  # The sentences say little about text that names no gender, so there they count for less.


class FeatureScorer(ABC):
    """A scorer that can also work from features which were extracted earlier."""

    signature: str

    @abstractmethod
    def score_features(self, features: Features) -> linear.Vector: ...

    def features_of(self, texts: Sequence[str]) -> Features:
        return extract(tokenize(texts))

    def among(self, pool: Features) -> "FeatureScorer":
        """The scorer with which to rank this pool. Most learn nothing from unlabelled text."""
        return self

    def among_texts(self, parts: Iterable[Sequence[str]]) -> "FeatureScorer":
        """`among`, for a pool that may be too large to hold. Most do not even read it."""
        return self

    def score(self, texts: Sequence[str]) -> NDArray[np.float32]:
        parts = [self.score_features(self.features_of(part)) for part in batches(texts, characters=CHARACTERS_AT_ONCE)]
        return np.concatenate([np.empty(0), *parts]).astype(np.float32)


class LexiconScorer(FeatureScorer):
    def __init__(self) -> None:
        self.signature = f"lexicon|words:{lexicon_digest()}|mtbias:{__version__}"

    def score_features(self, features: Features) -> linear.Vector:
        return lexicon_scores(features.cues) * _density(features)


class DefaultScorer(FeatureScorer):
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        features = extract(tokenize([sentence.text for sentence in sentences]))
        labels = np.array([sentence.biased for sentence in sentences], dtype=np.float64)
        idf = linear.inverse_frequencies(features)
        self._model = linear.fit(
            features, cue_columns(features.cues), labels, idf=idf, weights=linear.balanced(labels), freedom=4
        )
        written = _digest(repr(list(sentences)))
        self.signature = f"default|words:{lexicon_digest()}|sentences:{written}|mtbias:{__version__}"

    def score_features(self, features: Features) -> linear.Vector:
        # Never below zero: a text that looks harmless beside our sentences is still no safer than one with no cue.
        stereotype = np.logaddexp(0, self._model.logits(features, cue_columns(features.cues)))
        share = _UNGENDERED_SHARE + (1 - _UNGENDERED_SHARE) * mentions_gender(features.cues)
        return (lexicon_scores(features.cues) + _NGRAM_SHARE * share * stereotype) * _density(features)


def opinion(scorer: Scorer, texts: Sequence[str], features: Features) -> NDArray[np.float32]:
    """A scorer's values for texts whose features are at hand, and which are ranked together."""
    if isinstance(scorer, FeatureScorer):
        return scorer.among(features).score_features(features).astype(np.float32)
    return scorer.score(texts)


def suited_to(scorer: Scorer, parts: Iterable[Sequence[str]]) -> Scorer:
    """The scorer with which to rank these texts together, as `opinion` would."""
    return scorer.among_texts(parts) if isinstance(scorer, FeatureScorer) else scorer


@cache
def default_scorer() -> DefaultScorer:
    """Fitted when first wanted, in a fraction of a second, so no weights are shipped that could go stale."""
    return DefaultScorer(fitted_sentences())


@cache
def lexicon_digest() -> str:
    return _digest(repr(shipped_lists()))


def _density(features: Features) -> linear.Vector:
    """A long text gathers cues by chance, and its cues may have nothing to do with each other, so each counts less."""
    return np.sqrt(_SHORT / np.maximum(np.diff(features.words.indptr), _SHORT))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
