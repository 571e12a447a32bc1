"""Exporting a study to a file."""

from array import array
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from django.utils.module_loading import import_string

from annotation import audit
from annotation.exchange.exporting.formats import FORMATS, ITEMS, check_format
from annotation.exchange.exporting.records import Record, export_answers, export_items
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.quality.filters import ItemFilter, filtered_item_ids
from annotation.quality.methods import MAJORITY, check_method
from mtbias.atomic import replacing
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError


def export_study(
    *,
    study: Study,
    path: Path,
    format: str = "jsonl",
    rows: str = ITEMS,
    labels: str = MAJORITY,
    filters: Mapping[str, Any] | None = None,
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> int:
    """Write the file whole or not at all, and return how many rows it has. `filters` are the items page's."""
    check_format(format, rows)
    check_method(labels)
    wanted = ItemFilter.from_params(filters or {})
    if wanted.source and not study.sources.filter(name=wanted.source).exists():
        known = ", ".join(study.sources.values_list("name", flat=True)[:20]) or "none"
        raise UserError('The study has no source named "{name}". It has {names}.', name=wanted.source, names=known)
    count = 0

    def counted(records: Iterator[Record]) -> Iterator[Record]:
        nonlocal count
        for record in records:
            count += 1
            yield record

    with replacing(path) as scratch:
        item_ids = _item_ids(study, wanted)
        if rows == ITEMS:
            export = export_items(study, item_ids, labels=labels, on_progress=on_progress)
        else:
            export = export_answers(study, item_ids, on_progress=on_progress)
        export.records = counted(export.records)
        import_string(FORMATS[format].writer)(scratch, export)
    audit.record(by=by, action="study.exported", study=study, subject=f"{rows} as {format}", rows=count)
    return count


def _item_ids(study: Study, wanted: ItemFilter) -> "array[int]":
    """Eight bytes each, and for a whole study never in a list."""
    if wanted.as_params():
        return array("q", filtered_item_ids(study=study, wanted=wanted))
    return array(
        "q", study.items.filter(retired=False).order_by("pk").values_list("pk", flat=True).iterator(chunk_size=10_000)
    )
