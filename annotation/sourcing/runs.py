"""What a finished run found, and what annotators made of it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.models.items import Item
from annotation.models.jobs import Job
from annotation.records.pooling import pool_of
from annotation.sourcing.fields import WORDING
from mtbias.statistics.intervals import Proportion, proportion

_FIGURES = {
    "sentences": _("Sentences read"),
    "searched": _("Sentences searched"),
    "seeds": _("Seeds"),
    "adjectives": _("Adjectives"),
    "threshold": _("Threshold (z)"),
    "replies": _("Replies"),
    "written": _("Sentences written"),
    "near_repeats": _("Near-repeats dropped"),
    "distinct_1": _("Share of different words"),
    "distinct_2": _("Share of different word pairs"),
    "nearest_overlap": _("Overlap with the nearest sentence"),
    "n": _("Held-out texts"),
    "accuracy": _("Accuracy"),
    "majority_accuracy": _("Accuracy of always guessing the commoner label"),
    "f1": _("F1"),
    "auc": _("AUC"),
    "pearson_r": _("Pearson r"),
    "mse": _("Mean squared error"),
}


@dataclass(frozen=True)
class Yield:
    stratum: str
    items: int
    biased: Proportion  # Of those that have a label.


def items_of(job: Job) -> QuerySet[Item]:
    return job.study.items.filter(origins__batch=job.result.get("batch") or 0).order_by("origins__pk")


def yields(job: Job) -> list[Yield]:
    """One for each stratum of a translated sample, and otherwise one in all."""
    labels: dict[str, list[str]] = defaultdict(list)
    for data, label in items_of(job).values_list("data", "label"):
        labels[data.get("stratum", "") if job.kind == "translation" else ""].append(label)
    asked = pool_of(job.study).first
    return [
        Yield(
            stratum,
            len(each),
            proportion(sum(asked.is_find(label) for label in each if asked and label), sum(map(bool, each))),
        )
        for stratum, each in sorted(labels.items())
    ]


def figures(measured: dict[str, Any]) -> list[dict[str, Any]]:
    flat = measured | measured.get("diversity", {})
    return [
        {"label": label, "value": flat[name], "interval": flat.get(f"{name}_interval")}
        for name, label in _FIGURES.items()
        if name in flat
    ]


def settings_of(job: Job) -> list[tuple[Any, Any]]:
    return [(WORDING[name][0], value) for name, value in job.params["settings"].items() if value != ""]
