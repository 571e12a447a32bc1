"""The two fine-tuned scorers: the classifier, and the regression onto Fifty Shades of Bias's scale."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from mtbias.bengali.methods import heldout
from mtbias.bengali.methods.settings import FsbSettings, TrainingSettings
from mtbias.bengali.scorers import write_manifest
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.models.encoders import Encoder
from mtbias.models.loading import ModelError, first_line, resolve
from mtbias.models.scripts import knows_script, mismatch
from mtbias.text.keys import search_key

SETTINGS: dict[str, type[TrainingSettings]] = {"classifier": TrainingSettings, "fsb": FsbSettings}
FEWEST_TEXTS = 20
FEWEST_IN_A_CLASS = 3


class TrainedScorer:
    """A classifier's probability of bias, or a regression's score from -1 to 1."""

    def __init__(self, folder: Path, manifest: Mapping[str, Any]) -> None:
        try:
            settings = manifest["settings"]
            # Its int8 copy stays in its folder, so that erasing the scorer erases all that it learned.
            self._encoder = Encoder(
                folder, runtime=settings["runtime"], max_tokens=settings["max_tokens"], keep_in=folder
            )
            self._head = _read_head(folder)
            self.signature = f"{manifest['signature']}|{self._encoder.runtime}"
        except (KeyError, TypeError) as error:
            raise UserError(
                "The scorer in {folder} is damaged: it lacks {part}. Train it again.", folder=folder, part=error
            ) from error
        self._squash = np.tanh if manifest["method"] == "fsb" else expit

    def score(self, texts: Sequence[str], *, progress: Progress = no_progress) -> NDArray[np.float32]:
        vectors = self._encoder.pooled(texts, progress=progress)
        return self._squash(vectors @ self._head["weight"][0] + self._head["bias"][0]).astype(np.float32)


def train(
    method: str,
    texts: Sequence[str],
    labels: Sequence[float],
    *,
    folder: Path,
    model: str | None = None,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Fine-tune a model, save the scorer in `folder`, and return the saved scorer's figures on held-out rows."""
    chosen = SETTINGS[method].parse({"model": model, "seed": seed, **(settings or {})})
    targets, warnings = _targets(method, texts, labels)
    base = resolve(chosen.model)
    rows = heldout.split(texts, targets, seed=chosen.seed)
    translator = None
    if chosen.translator:
        from mtbias.bengali.methods.translation import translate_all

        texts, translator = translate_all(
            texts, chosen.translator, source=chosen.source_language, target=chosen.target_language, progress=progress
        )

    from mtbias.bengali.methods.finetuning import Finetuning

    run = Finetuning(base, chosen, regression=method == "fsb")
    warnings += mismatch(base.name, run.tokens.tokenizer, texts, what=Message("the training texts"))
    if not knows_script(run.tokens.tokenizer, "Bengali"):
        warnings.append(
            Message("{model} knows few Bengali words: this scorer will not rank Bengali text well.", model=base.name)
        )
    history = run.fit(texts, targets, train=rows.train, dev=rows.dev, progress=progress)
    run.save(folder)
    del run

    weights = hashlib.sha256(resolve(folder).revision.encode() + (folder / "head.safetensors").read_bytes())
    details: dict[str, Any] = {
        "signature": f"{method}|{base.signature}|weights:{weights.hexdigest()[:12]}|tokens:{chosen.max_tokens}",
        "model": base.signature,
        "translator": translator,
        "settings": chosen.model_dump(),
        "training": {"n": len(rows.train), "dev_n": len(rows.dev), **history},
    }
    held = [texts[row] for row in rows.test]
    scores = TrainedScorer(folder, {"method": method, **details}).score(held, progress=progress)
    measure = heldout.regression_figures if method == "fsb" else heldout.classification_figures
    figures = measure(targets[rows.test], scores)
    figures |= heldout.default_figure(held, targets[rows.test], binary=method != "fsb")
    write_manifest(folder, method=method, details={**details, "held_out": figures, "warnings": warnings})
    return {**figures, "warnings": warnings}


train_classifier = partial(train, "classifier")
train_fsb = partial(train, "fsb")


def _targets(method: str, texts: Sequence[str], labels: Sequence[float]) -> tuple[NDArray[np.float64], list[str]]:
    """The labels as the method's head predicts them, checked before any model is fetched."""
    targets = np.array(labels, dtype=np.float64)
    if not np.isfinite(targets).all():
        raise UserError("Some labels are not finite numbers. Remove those rows.")
    values = np.unique(targets)
    if len(values) == 1:
        raise UserError(
            "All {n} labels are {value:g}. Training needs both biased and unbiased texts.",
            n=len(targets),
            value=values[0],
        )
    if (different := len({search_key(text) for text in texts})) < FEWEST_TEXTS:
        raise UserError(
            "Training needs at least {n} different labelled texts, and there are {m}.", n=FEWEST_TEXTS, m=different
        )
    binary = set(values) == {0, 1}
    if binary and (rarer := int(min(targets.sum(), (1 - targets).sum()))) < FEWEST_IN_A_CLASS:
        raise UserError(
            "One class has only {n} texts. Label more, until each has at least {m}.", n=rarer, m=FEWEST_IN_A_CLASS
        )
    if method == "classifier" and not binary:
        raise UserError("The classifier needs yes-or-no labels, and these are scores. Use the method fsb.")
    if method == "fsb" and (binary or np.abs(values).max() > 1):
        note = Message(
            "The labels run from {low:g} to {high:g}, and were stretched onto -1 to 1.", low=values[0], high=values[-1]
        )
        return np.interp(targets, (values[0], values[-1]), (-1, 1)), [note]
    return targets, []


def _read_head(folder: Path) -> dict[str, NDArray[np.float32]]:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        return load_file(folder / "head.safetensors")
    except (OSError, SafetensorError) as error:
        raise ModelError(
            Message(
                "The scorer in {folder} is damaged ({detail}). Train it again.", folder=folder, detail=first_line(error)
            )
        ) from error
