"""The job that trains a scorer, and may then search a corpus with it. Imported only in a worker."""

from typing import Any

from django.urls import reverse

from annotation.jobs.running import Run
from annotation.ranking.choices import load_choice, scorer_folder
from annotation.ranking.jobs import request_ranking
from annotation.ranking.labels import labelled_texts
from annotation.sourcing.files import reading
from annotation.sourcing.inputs import Inputs
from annotation.sourcing.methods import STUDY
from annotation.sourcing.storing import store_findings
from annotation.sourcing.unlearning import erase_scorer
from mtbias.bengali.examples import read_examples
from mtbias.bengali.methods.picking import pick_highest
from mtbias.bengali.methods.settings import PickSettings
from mtbias.bengali.scorers import read_manifest
from mtbias.bengali.training import train_scorer
from mtbias.messages import Message


def train(run: Run) -> dict[str, Any]:
    inputs, name = Inputs(run), run.params["scorer_name"]
    folder = scorer_folder(run.study) / name
    if not run.state.get("trained"):
        if run.params.get("again"):
            erase_scorer(run.study, name)
        settings = inputs.settings(inputs.method.settings).model_dump()
        texts, labels = _examples(inputs)
        train_scorer(
            texts=texts, labels=labels, folder=folder, method=run.job.kind, settings=settings, progress=run.progress
        )
        run.checkpoint(trained=True)
    manifest = read_manifest(folder)
    training = {key: manifest[key] for key in ("model", "settings", "training", "held_out")}
    if inputs.given("corpus"):
        chosen = PickSettings.parse({"count": run.params.get("count")})
        findings = pick_highest(inputs.corpus(), load_choice(run.study, name), chosen, progress=run.progress)
        findings.warnings += manifest["warnings"]
        result = store_findings(inputs, findings, training=training)
    else:
        result = {
            "model": manifest["signature"],
            "files": inputs.names(),
            "training": training,
            "warnings": manifest["warnings"],
            "summary": Message("Saved the scorer {name}.", name=name),
            "next": reverse("sourcing-run", args=[run.study.slug, run.job.pk]),
        }
    if run.study.items.exists():
        request_ranking(study=run.study, by=run.job.by, add=name)
    return result


def _examples(inputs: Inputs) -> tuple[list[str], list[float]]:
    if inputs.given("labels") == STUDY:
        texts, labels = labelled_texts(inputs.run.study)
        return texts, [float(label) for label in labels]
    params = inputs.run.params
    with reading(inputs.file("labels")) as path:
        column, positive = params.get("label_column") or "label", params.get("positive") or None
        return read_examples(path, column, inputs.text_column("labels"), positive=positive)
