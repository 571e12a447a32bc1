"""Training a scorer by any method, and saving it so that a failure leaves nothing behind."""

import math
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from mtbias.bengali.scorers import read_manifest
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError

DEFAULT_METHOD = "ngrams"
TRAINERS = {
    # method: a function of (texts, labels, *, folder, model, seed, settings, progress) that returns held-out figures
    DEFAULT_METHOD: "mtbias.bengali.ngram_scorer:train",
    "classifier": "mtbias.bengali.methods.trained:train_classifier",
    "fsb": "mtbias.bengali.methods.trained:train_fsb",
}


def train_scorer(
    *,
    texts: Sequence[str],
    labels: Sequence[float],
    folder: Path,
    method: str = DEFAULT_METHOD,
    model: str | None = None,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Train on labels (0 and 1, or scores), save the scorer in `folder`, and return held-out figures and `warnings`."""
    if method not in TRAINERS:
        raise UserError(
            'No training method "{method}". Choose one of {trainers}.', method=method, trainers=", ".join(TRAINERS)
        )
    if not labels:
        raise UserError("There are no labels to train on yet.")
    if not all(map(math.isfinite, labels)):
        raise UserError("Some labels are not finite numbers. Remove those rows.")
    if len(set(labels)) == 1:
        raise UserError(
            "All {n:,} labels are {value:g}: a single class. Training needs both biased and unbiased texts, so "
            "label more, or check the label column.",
            n=len(labels),
            value=labels[0],
        )
    with _replacing_scorer(folder) as scratch:
        trainer = resolve_name(TRAINERS[method])
        return trainer(
            texts, labels, folder=scratch, model=model, seed=seed, settings=settings or {}, progress=progress
        )


@contextmanager
def _replacing_scorer(folder: Path) -> Iterator[Path]:
    """Yield an empty folder whose files move to `folder` if the block ends well. Other files there are left alone."""
    if folder.exists() and not folder.is_dir():
        raise UserError("{folder} is a file. Name a folder for the scorer.", folder=folder)
    if folder.exists() and any(folder.iterdir()):
        try:
            read_manifest(folder)
        except UserError as error:
            raise UserError(
                "{folder} has files in it and is not a scorer. Name a new or empty folder.", folder=folder
            ) from error
    folder = folder.resolve()
    scratch = folder.with_name(f".{secrets.token_hex(4)}.{folder.name}")
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if not folder.exists():
            scratch.rename(folder)
            return
        for made in scratch.iterdir():
            if (folder / made.name).is_dir():
                shutil.rmtree(folder / made.name)
            made.replace(folder / made.name)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
