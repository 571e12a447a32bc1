"""Turning what a method found into items that remember it."""

import json
from typing import Any

from django.db import transaction
from django.urls import reverse

from annotation.exchange.importing.advice import unmasked
from annotation.exchange.importing.masks import NAMES_ARE_NOT_FOUND, Masks
from annotation.exchange.importing.names import listed_names
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.models.items import Batch
from annotation.sourcing.inputs import Inputs
from annotation.sourcing.placing import Place, find_places
from mtbias.bengali.methods.findings import Findings, Found
from mtbias.messages import Message

_AT_ONCE = 500


def store_findings(inputs: Inputs, findings: Findings, *, training: dict[str, Any] | None = None) -> dict[str, Any]:
    """Add the items, and return the job's result. A second attempt goes on where the first stopped."""
    run = inputs.run
    masks = Masks(on=run.params.get("mask", False), names=listed_names(run.study))
    places, warnings = find_places(
        inputs, {one.details["row"] for one in findings.found if "row" in one.details}, masks
    )
    texts = [one.text for one in findings.found]
    warnings += [NAMES_ARE_NOT_FOUND] if masks.on else unmasked(texts[:1000], masks.names)
    details = {**findings.summary, "warnings": findings.warnings + warnings, "files": inputs.names(), "job": run.job.pk}
    settings = findings.settings.model_dump()
    if training:
        details["training"], settings = training, training.get("settings", {}) | settings
    settings.pop("model", None)
    if findings.found and "batch" not in run.state:
        with transaction.atomic():
            batch = start_batch(
                study=run.study,
                source=run.params.get("source") or findings.method,
                method=findings.method,
                signature=f"{findings.model}|{json.dumps(settings, ensure_ascii=False, sort_keys=True)}",
                details=details,
                by=run.job.by,
            )
            run.checkpoint(batch=batch.pk, stored=0, added=0)
    while found := findings.found[(start := run.state.get("stored", 0)) : start + _AT_ONCE]:
        items = [_item(one, places, masks, show_original=run.params.get("show_original", False)) for one in found]
        with transaction.atomic():
            added = add_items(batch=Batch.objects.get(pk=run.state["batch"]), items=items).added
            run.checkpoint(stored=start + len(found), added=run.state["added"] + added)
    added = run.state.get("added", 0)
    return details | {
        "batch": run.state.get("batch"),
        "added": added,
        "summary": Message("Found {n:,} sentence(s), {m:,} of them new to the study.", n=len(findings.found), m=added),
        "next": reverse("sourcing-run", args=[run.study.slug, run.job.pk]),
    }


def _item(found: Found, places: dict[int, Place], masks: Masks, *, show_original: bool) -> NewItem:
    number = found.details.get("row")
    place = places.get(number or 0, Place(number))
    data = masks.value(found.details) | place.data | ({"row": place.row} if number else {})
    shown = {"source": data["original"]} if show_original and data.get("original") else None
    return NewItem(masks.value(found.text), place.ident, place.row, place.context, shown, data)
