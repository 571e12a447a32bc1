"""Logistic regression on TF-IDF n-grams and a few other columns, fitted without ever multiplying out the features."""

from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from mtbias.bengali.features import Features
from mtbias.text.ngrams import BUCKETS

Vector = NDArray[np.float64]
Columns: TypeAlias = Vector | csr_array


@dataclass(frozen=True)
class LinearModel:
    idf: NDArray[np.float32]
    ngram_weights: NDArray[np.float32]
    column_weights: Vector
    intercept: float

    def logits(self, features: Features, columns: Columns) -> Vector:
        by_word = (features.ngrams @ (self.ngram_weights * self.idf)).astype(np.float64)
        ngram_part = features.words @ by_word / _lengths(features, self.idf)
        return ngram_part + columns @ self.column_weights + self.intercept

    def save(self, file: Path | IO[bytes]) -> None:
        """Write plain arrays, and only the weights that are not zero."""
        used = np.flatnonzero(self.ngram_weights).astype(np.int32)
        known = np.flatnonzero(self.idf != self.idf.max()).astype(np.int32)
        np.savez(
            file,
            used=used,
            weights=self.ngram_weights[used],
            known=known,
            idf=np.append(self.idf[known], self.idf.max()),
            dense=np.append(self.column_weights, self.intercept),
        )

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> "LinearModel":
        with np.load(file, allow_pickle=False) as saved:
            idf, weights = np.full(BUCKETS, saved["idf"][-1], np.float32), np.zeros(BUCKETS, np.float32)
            idf[saved["known"]] = saved["idf"][:-1]
            weights[saved["used"]] = saved["weights"]
            return cls(idf, weights, saved["dense"][:-1], float(saved["dense"][-1]))


def inverse_frequencies(features: Features) -> NDArray[np.float32]:
    """Smoothed IDF for each n-gram. One that is in two words of a text counts twice."""
    texts = features.ngrams.T @ np.bincount(features.words.indices, minlength=features.words.shape[1])
    return (1 + np.log((1 + len(features)) / (1 + np.minimum(texts, len(features))))).astype(np.float32)


def fit(
    features: Features, columns: Columns, labels: Vector, *, idf: NDArray[np.float32], weights: Vector, freedom: float
) -> LinearModel:
    """Fit to labels from 0 to 1, each counting for its weight. `freedom` is scikit-learn's C."""
    used = np.flatnonzero(np.bincount(features.ngrams.indices, minlength=BUCKETS))
    ngrams = csr_array(features.ngrams[:, used].multiply(idf[used]), dtype=np.float64)
    words = csr_array(features.words.multiply(1 / _lengths(features, idf)[:, None]))
    ones = np.ones((len(labels), 1))
    dense = hstack([columns, ones], format="csr") if isinstance(columns, csr_array) else np.hstack([columns, ones])
    split = len(used)

    def forward(theta: Vector) -> Vector:
        return words @ (ngrams @ theta[:split]) + dense @ theta[split:]

    def backward(residuals: Vector) -> Vector:
        return np.concatenate([ngrams.T @ (words.T @ residuals), dense.T @ residuals])

    def loss(theta: Vector) -> tuple[float, Vector]:
        logits = forward(theta)
        value = weights @ (np.logaddexp(0, logits) - labels * logits) + theta @ theta / (2 * freedom)
        return float(value), backward(weights * (expit(logits) - labels)) + theta / freedom

    def curvature(theta: Vector, direction: Vector) -> Vector:
        chances = expit(forward(theta))
        return backward(weights * chances * (1 - chances) * forward(direction)) + direction / freedom

    start = np.zeros(split + dense.shape[1])
    options = {"gtol": 1e-4 * weights.sum(), "maxiter": 30, "initial_trust_radius": 10}
    theta = minimize(loss, start, jac=True, hessp=curvature, method="trust-ncg", options=options).x
    ngram_weights = np.zeros(BUCKETS, np.float32)
    ngram_weights[used] = theta[:split]
    return LinearModel(idf, ngram_weights, theta[split:-1], float(theta[-1]))


def balanced(labels: Vector) -> Vector:
    """Weights under which the rare class counts for as much as the common one."""
    share = np.clip(labels.mean(), 1e-3, 1 - 1e-3)
    return labels / (2 * share) + (1 - labels) / (2 * (1 - share))


def _lengths(features: Features, idf: NDArray[np.float32]) -> Vector:
    """Each text's Euclidean length, taking its words to have no n-gram in common."""
    squares = features.words @ (features.ngrams @ idf**2).astype(np.float64)
    return np.sqrt(np.maximum(squares, 1))
