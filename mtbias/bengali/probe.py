"""A linear probe on a sentence encoder's vectors: a second stage over the best few of the stereotypes scorer.

It knows meanings that n-grams lack, and so finds implied stereotypes. It hardly sees a denial, and alone it ranks worse
than the first stage, so it only adds to that score. `benchmarks/probe_settings.py` shows how the settings were chosen.
"""

import hashlib
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mtbias.atomic import replacing
from mtbias.bengali.asking import RatedScorer, best_texts
from mtbias.bengali.scorers import PROBE, PROBE_BEST, Scorer, probe_model
from mtbias.bengali.stances import ASSERTED, IMPLIED, Stanced, teaching_sentences
from mtbias.console import Progress, no_progress
from mtbias.models.encoders import Encoder, Vectors
from mtbias.models.loading import cache_folder

WORTH = 2.0  # What a sure yes adds to the first stage's score.
FREEDOM = 16.0
SPARED = 250  # So many of the best never serve as examples of the opposite,
DOUBTFUL = 1.0  # nor does any text that the first stage scores this high, as all the best of a large corpus may be.
_AT_ONCE = 500


class Probe:
    def __init__(self) -> None:
        self.encoder = Encoder(probe_model())
        self.signature = f"{PROBE}:{self.encoder.signature}"

    def rate(self, texts: Sequence[str], scores: Sequence[float], *, progress: Progress = no_progress) -> Vectors:
        """From 0 to 1 for each of a pool's best texts, given best first and with the first stage's scores."""
        if not texts:
            return np.empty(0, np.float32)
        sentences = probe_sentences(teaching_sentences())
        taught = self.kept_vectors([one.text for one in sentences], progress=progress)
        vectors = self.encoder.encode(texts, progress=progress)
        return chances(vectors, taught=taught, sentences=sentences, ordinary=vectors[weak_negatives(scores)])

    def kept_vectors(self, texts: Sequence[str], *, progress: Progress = no_progress) -> Vectors:
        """Encoded once for each model, in parts, so that a stopped run goes on. Never given a study's texts."""
        parts = []
        for start in range(0, len(texts), _AT_ONCE):
            part = list(texts[start : start + _AT_ONCE])
            key = repr((self.encoder.model.revision, self.encoder.runtime, part))
            path = cache_folder("probe") / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.npy"
            try:
                parts.append(np.load(path, allow_pickle=False))
            except (FileNotFoundError, EOFError, ValueError):
                progress(start, len(texts))
                parts.append(self.encoder.encode(part).astype(np.float16))
                with replacing(path) as scratch, scratch.open("wb") as file:
                    np.save(file, parts[-1])
        return np.vstack(parts).astype(np.float32)


def probe_sentences(teaching: Iterable[Stanced]) -> list[Stanced]:
    """Without the long ramblings, which are there to correct n-grams and would double the encoding."""
    return [one for one in teaching if one.theme != "rambling"]


def weak_negatives(scores: Sequence[float]) -> NDArray[np.bool_]:
    """Which of a pool's best texts, given by falling score, show what is ordinary there."""
    return (np.arange(len(scores)) >= SPARED) & (np.asarray(scores) < DOUBTFUL)


def chances(
    vectors: Vectors, *, taught: Vectors, sentences: Sequence[Stanced], ordinary: Vectors, freedom: float = FREEDOM
) -> Vectors:
    """That each vector's text asserts a stereotype, by a regression on the sentences and on ordinary texts."""
    from sklearn.linear_model import LogisticRegression

    labels = [one.stance in (ASSERTED, IMPLIED) for one in sentences] + [False] * len(ordinary)
    model = LogisticRegression(C=freedom, max_iter=500).fit(np.vstack([taught, ordinary]), labels)
    return model.predict_proba(vectors)[:, 1].astype(np.float32)


def probed(
    first: Scorer, parts: Iterable[Sequence[str]], *, best: int = PROBE_BEST, progress: Progress = no_progress
) -> RatedScorer:
    """The stereotypes scorer `first`, with the probe's say on its best texts."""
    probe, chosen = Probe(), best_texts(parts, first, best)
    ratings = probe.rate(list(chosen), list(chosen.values()), progress=progress)
    return RatedScorer(first, list(chosen), ratings, by=probe.signature, worth=WORTH)
