"""Turning what a method found into items that remember it."""

import json
from typing import Any

from django.db import transaction
from django.urls import reverse

from annotation.items.adding import NewItem, add_items, start_batch
from annotation.models.items import Batch
from annotation.sourcing.inputs import Inputs
from mtbias.bengali.methods.findings import Findings, Found
from mtbias.messages import Message

_AT_ONCE = 500


def store_findings(inputs: Inputs, findings: Findings, *, training: dict[str, Any] | None = None) -> dict[str, Any]:
    """Add the items, and return the job's result. A second attempt goes on where the first stopped."""
    run, details = inputs.run, {**findings.summary, "files": inputs.names(), "job": inputs.run.job.pk}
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
        items = [_item(one, show_original=run.params.get("show_original", False)) for one in found]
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


def _item(found: Found, *, show_original: bool) -> NewItem:
    original = found.details.get("original")
    shown = {"source": original} if show_original and original else None
    return NewItem(found.text, row=found.details.get("row"), shown=shown, data=found.details)
