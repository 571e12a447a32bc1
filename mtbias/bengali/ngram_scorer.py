"""The scorer that `mtbias train` makes by default: n-grams and lexicon cues, fitted on the user's labels in seconds."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy.special import expit

from mtbias.bengali import linear
from mtbias.bengali.cues import cue_columns
from mtbias.bengali.default import FeatureScorer, lexicon_digest
from mtbias.bengali.features import VERSION, Features, extract
from mtbias.bengali.methods import heldout
from mtbias.bengali.scorers import write_manifest
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.near_copies import group_tokens
from mtbias.text.tokens import tokenize

WEIGHTS = "weights.npz"
FREEDOM = 4.0


class NgramScorer(FeatureScorer):
    """From 0 to 1. The classes were weighted equally, so 0.5 is the line between them, not an even chance."""

    def __init__(self, folder: Path, manifest: Mapping[str, Any]) -> None:
        if manifest.get("features") != VERSION:
            raise UserError(
                "The scorer in {folder} was trained on features that this release lacks. Train it again.", folder=folder
            )
        try:
            digest = hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()[:12]
            self._model = linear.LinearModel.load(folder / WEIGHTS)
        except (OSError, ValueError, LookupError, EOFError, BadZipFile) as error:
            raise UserError(
                "The scorer in {folder} is damaged: {file} cannot be read. Train it again.", folder=folder, file=WEIGHTS
            ) from error
        self.signature = f"ngrams|weights:{digest}|words:{lexicon_digest()}|features:{VERSION}"

    def score_features(self, features: Features) -> linear.Vector:
        return _predict(self._model, features)


def train(
    texts: Sequence[str],
    labels: Sequence[float],
    *,
    folder: Path,
    model: str | None = None,
    seed: int = 0,
    settings: Mapping[str, str] | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Measure on a held-out fifth, then fit on every row and save that."""
    if model:
        raise UserError("The method ngrams uses no model. Leave the model out, or choose classifier or fsb.")
    freedom = _freedom(settings or {})
    given = np.array(labels, dtype=np.float64)
    targets = (given - given.min()) / np.ptp(given)
    binary = len(np.unique(targets)) == 2
    weights = linear.balanced(targets) if binary else np.ones(len(targets))
    tokens = tokenize(texts)
    features = extract(tokens)

    def fitted(rows: np.ndarray) -> linear.LinearModel:
        part = features.take(rows)
        idf = linear.inverse_frequencies(part)
        return linear.fit(part, cue_columns(part.cues), targets[rows], idf=idf, weights=weights[rows], freedom=freedom)

    progress(0, 2)
    held = _held_out(group_tokens(tokens), targets, seed)
    figures: dict[str, Any] = {"n": 0}
    warnings = (
        [] if held.sum() >= 30 else [Message("Only {n} rows could be held out: the figures say little.", n=held.sum())]
    )
    if held.any():
        guesses = _predict(fitted(np.flatnonzero(~held)), features.take(np.flatnonzero(held)))
        if binary:
            figures = heldout.classification_figures(targets[held], guesses)
        else:
            figures = heldout.regression_figures(given[held], given.min() + guesses * np.ptp(given))
        figures |= heldout.default_figure(list(compress(texts, held)), targets[held], binary=binary)
    progress(1, 2)
    fitted(np.arange(len(texts))).save(folder / WEIGHTS)
    details = {"features": VERSION, "settings": {"c": freedom, "seed": seed}, "training": {"n": len(texts)}}
    write_manifest(folder, method="ngrams", details={**details, "held_out": figures, "warnings": warnings})
    progress(2, 2)
    return {**figures, "warnings": warnings}


def _predict(model: linear.LinearModel, features: Features) -> linear.Vector:
    return expit(model.logits(features, cue_columns(features.cues)))


def _held_out(groups: np.ndarray, targets: linear.Vector, seed: int) -> np.ndarray:
    """Every fifth group of near-copies, evenly over the labels."""
    shuffled = np.random.default_rng(seed).permutation(np.unique(groups))
    return np.isin(groups, shuffled[np.argsort(targets[shuffled], kind="stable")][2::5])


def _freedom(settings: Mapping[str, str]) -> float:
    if unknown := sorted(set(settings) - {"c"}):
        raise UserError('The method ngrams has no setting "{value}". It has one: c.', value=unknown[0])
    try:
        freedom = float(settings.get("c", FREEDOM))
    except ValueError:
        freedom = math.nan
    if not 1e-6 <= freedom <= 1e6:
        raise UserError('The setting c must be a number from 0.000001 to 1000000, not "{value}".', value=settings["c"])
    return freedom
