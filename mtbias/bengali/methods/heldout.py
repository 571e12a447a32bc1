"""Setting rows aside before training, and the figures measured on them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtbias.bengali.scorers import load_scorer
from mtbias.statistics.intervals import wilson
from mtbias.text.keys import search_key


class Split(NamedTuple):
    train: NDArray[np.intp]
    dev: NDArray[np.intp]  # Chooses the epoch.
    test: NDArray[np.intp]  # Chooses nothing.


def split(texts: Sequence[str], targets: NDArray, *, seed: int) -> Split:
    """75, 10 and 15 in a hundred, spread evenly over the labels. Copies of a text stay together."""
    groups: dict[str, list[int]] = {}
    for row, text in enumerate(texts):
        groups.setdefault(search_key(text), []).append(row)
    copies = list(groups.values())
    shuffled = [copies[index] for index in np.random.default_rng(seed).permutation(len(copies))]
    ordered = sorted(shuffled, key=lambda rows: targets[rows[0]])
    parts: tuple[list[int], ...] = ([], [], [])
    for place, rows in enumerate(ordered):
        # Dealt from both ends, so that even a class of three is in all three parts.
        turn = min(place, len(ordered) - 1 - place) % 20
        parts[2 if turn in (1, 8, 15) else 1 if turn in (2, 12) else 0].extend(rows)
    return Split(*(np.array(sorted(part), dtype=np.intp) for part in parts))


def classification_figures(targets: NDArray, probabilities: NDArray) -> dict[str, Any]:
    from sklearn.metrics import f1_score, roc_auc_score

    truth, guess = targets > 0.5, probabilities > 0.5
    right = int((truth == guess).sum())
    return {
        "n": len(truth),
        "accuracy": round(right / len(truth), 4),
        "accuracy_interval": [round(bound, 4) for bound in wilson(right, len(truth))],
        "majority_accuracy": round(float(max(truth.mean(), 1 - truth.mean())), 4),
        "f1": round(float(f1_score(truth, guess, zero_division=0)), 4),
        "auc": round(float(roc_auc_score(truth, probabilities)), 4) if 0 < truth.sum() < len(truth) else None,
    }


def regression_figures(targets: NDArray, predictions: NDArray) -> dict[str, Any]:
    """Pearson's r with Fisher's 95% interval; None where either side does not vary."""
    n = len(targets)
    r = float(np.corrcoef(targets, predictions)[0, 1]) if np.ptp(targets) and np.ptp(predictions) else None
    interval = None
    if r is not None and n > 3 and abs(r) < 1:
        interval = [round(math.tanh(math.atanh(r) + side * 1.96 / math.sqrt(n - 3)), 4) for side in (-1, 1)]
    return {
        "n": n,
        "pearson_r": None if r is None else round(r, 4),
        "pearson_r_interval": interval,
        "mse": round(float(np.mean((targets - predictions) ** 2)), 4),
    }


def default_figure(texts: Sequence[str], targets: NDArray, *, binary: bool) -> dict[str, Any]:
    """How the default scorer does on the same held-out rows: what training has to beat."""
    scores = load_scorer().score(texts)
    if binary:
        return {"default_auc": classification_figures(targets, scores)["auc"]}
    return {"default_pearson_r": regression_figures(targets, scores)["pearson_r"]}
