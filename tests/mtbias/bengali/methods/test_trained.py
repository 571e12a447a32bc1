import json

import numpy as np
import pytest

from mtbias.bengali.methods import heldout
from mtbias.bengali.methods.settings import FsbSettings
from mtbias.bengali.scorers import load_scorer
from mtbias.bengali.training import train_scorer
from mtbias.errors import UserError
from tests.support.needs import extra, hub_model
from tests.support.small_models import T5, separable_examples

TEXTS, LABELS = separable_examples()
QUICK = {"epochs": "3", "batch_size": "8", "rate": "2e-3", "warmup_steps": "0"}


def test_copies_of_a_text_never_cross_the_split_and_a_rare_class_is_in_every_part():
    texts = [f"Text {n}" for n in range(97)] * 2 + ["rare 1", "rare 2", "rare 3"]
    labels = np.array([0] * 194 + [1] * 3)

    parts = heldout.split(texts, labels, seed=1)

    assert sorted(np.concatenate(parts)) == list(range(197))
    assert [len({texts[row] for row in part}) for part in parts] == [74, 10, 16]
    assert [labels[part].sum() for part in parts] == [1, 1, 1]


def test_figures_that_are_undefined_say_so():
    assert heldout.regression_figures(np.array([0.0, 1]), np.array([0.5, 0.5]))["pearson_r"] is None
    assert heldout.classification_figures(np.zeros(3), np.zeros(3))["auc"] is None


@pytest.mark.parametrize(
    ("labels", "chosen", "message"),
    [
        ([1] * 40, {}, "single class"),
        ([1] + [0] * 39, {}, "only 1 texts"),
        ([n / 40 for n in range(40)], {}, "Use the method fsb"),
        (LABELS, {"epochs": "many"}, 'epochs cannot be "many"'),
        (LABELS, {"epoch": "2"}, 'no setting "epoch"'),
        (LABELS, {"model": "../missing"}, "neither a folder"),
    ],
)
def test_what_cannot_be_trained_says_why_and_leaves_nothing(tmp_path, labels, chosen, message):
    extra("models", "torch")
    with pytest.raises(UserError, match=message):
        train_scorer(texts=TEXTS, labels=labels, folder=tmp_path / "scorer", method="classifier", settings=chosen)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize(("method", "figure"), [("classifier", "auc"), ("fsb", "pearson_r")])
def test_a_trained_scorer_learns_and_travels_without_pickle(encoder_folder, tmp_path, method, figure):
    folder = tmp_path / "scorer"
    figures = train_scorer(
        texts=TEXTS, labels=LABELS, folder=folder, method=method, model=encoder_folder, settings=QUICK
    )

    assert figures[figure] > 0.9
    assert any("few Bengali words" in warning for warning in figures["warnings"])
    assert {path.suffix for path in folder.iterdir()} <= {".json", ".safetensors", ".txt"}
    scores = load_scorer(folder.rename(tmp_path / "moved")).score(
        ["Women must obey", "The river rose", "", "ক" * 10**6]
    )
    assert scores[0] > scores[1]
    assert (np.abs(scores) <= 1).all()


@pytest.mark.slow
def test_lora_trains_only_the_query_and_output_projections(encoder_folder):
    from mtbias.bengali.methods.finetuning import Finetuning
    from mtbias.models.loading import resolve

    run = Finetuning(resolve(encoder_folder), FsbSettings(), regression=True)

    trained = {
        name.partition("layer.0.")[2].partition(".lora")[0]
        for name, w in run.network.named_parameters()
        if w.requires_grad
    }
    assert trained == {"attention.self.query", "attention.output.dense"}


@pytest.mark.slow
def test_training_stops_when_patience_runs_out_and_keeps_the_best_epoch(encoder_folder):
    from mtbias.bengali.methods.finetuning import Finetuning
    from mtbias.models.loading import resolve

    targets = np.array([*LABELS[:30], *(1 - label for label in LABELS[30:])]) * 2 - 1  # What it learns is wrong on dev.
    rows = {"train": np.arange(30), "dev": np.arange(30, 40)}
    run = Finetuning(resolve(encoder_folder), FsbSettings.parse(QUICK | {"epochs": 9, "patience": 2}), regression=True)

    history = run.fit(TEXTS, targets, **rows, progress=lambda *_: None)

    assert (history["best_epoch"], len(history["dev_loss"])) == (1, 3)
    assert run.mean_loss(run.tokens.ids(TEXTS), targets, rows["dev"]) == pytest.approx(history["dev_loss"][0], abs=1e-3)


@pytest.mark.slow
def test_texts_can_be_translated_before_training(encoder_folder, tmp_path):
    settings = QUICK | {"translator": hub_model(T5), "target_language": "de", "epochs": 1}

    train_scorer(
        texts=TEXTS[:20], labels=LABELS[:20], folder=tmp_path, method="fsb", model=encoder_folder, settings=settings
    )

    assert T5 in json.loads((tmp_path / "scorer.json").read_text(encoding="utf-8"))["translator"]


@pytest.mark.slow
def test_a_scorer_s_int8_copy_lies_nowhere_but_in_its_folder(encoder_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("MTBIAS_CACHE", str(tmp_path / "cache"))
    folder, chosen = tmp_path / "scorer", QUICK | {"runtime": "int8", "epochs": 1}

    train_scorer(texts=TEXTS, labels=LABELS, folder=folder, method="fsb", model=encoder_folder, settings=chosen)

    assert load_scorer(folder).signature.endswith("|int8")
    assert [path.parent for path in tmp_path.rglob("*.onnx")] == [folder]
