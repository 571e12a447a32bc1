"""Importing a table's rows as items."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from django.db import transaction

from annotation import audit
from annotation.database import bulk_writing
from annotation.exchange.importing.batches import whole_batches
from annotation.exchange.importing.chunks import read_chunks
from annotation.exchange.importing.earlier import Earlier
from annotation.exchange.importing.mapping import Choices, map_columns
from annotation.exchange.importing.names import change_names, listed_names, names_in
from annotation.exchange.importing.rows import Entry, RowReader
from annotation.exchange.importing.updating import Updates
from annotation.exchange.layout import pointers
from annotation.exchange.rejections import RowList
from annotation.items.adding import NewItem, add_items, ids_by_key
from annotation.models.accounts import User
from annotation.models.items import Batch
from annotation.models.studies import Study
from mtbias.console import Progress, no_progress
from mtbias.messages import Message, joined
from mtbias.text.files import Table


@dataclass
class Imported:
    added: int = 0
    duplicates: int = 0
    masked: int = 0
    updated: int = 0
    rejected: RowList = field(default_factory=RowList)
    warnings: list[str] = field(default_factory=list)
    dry_run: bool = False

    def as_json(self, most_rows: int | None = None) -> dict[str, Any]:
        return {
            "added": self.added,
            "duplicates": self.duplicates,
            "rejected": self.rejected.listed[:most_rows],
            "rejected_count": self.rejected.count,
            "updated": self.updated,
            "masked": self.masked,
            "warnings": self.warnings,
            "dry_run": self.dry_run,
        }

    @property
    def summary(self) -> str:
        counts = {"n": self.added, "m": self.duplicates, "k": self.rejected.count}
        if self.dry_run:
            changed = Message("Items to change: {n:,}.", n=self.updated)
            added = Message("Items to add: {n:,}. Repeated: {m:,}. Unusable: {k:,}. Nothing was changed.", **counts)
        else:
            changed = Message("Items changed: {n:,}.", n=self.updated)
            added = Message("Items added: {n:,}. Repeated: {m:,}. Unusable: {k:,}.", **counts)
        return joined([changed, added]) if self.updated else added


def import_items(
    *,
    study: Study,
    table: Table,
    choices: Choices | None = None,
    source: str = "",
    licence: str = "",
    credit: str = "",
    mask: bool = False,
    names: Sequence[str] = (),
    split: str | None = None,
    update: bool = False,
    dry_run: bool = False,
    by: User | None = None,
    on_progress: Progress = no_progress,
    on_finish: Callable[[Imported], None] = lambda result: None,
) -> Imported:
    """Add every usable row, or nothing if the file turns out to be unreadable.

    `source` defaults to the file's name, or to what one of Uthan's own exports says. `on_finish` is called in the
    transaction that makes the items appear, so that a job can note that it must not add them again. `names`
    join the study's list, and imply `mask`. With `update`, a row whose id is known changes that item, which keeps its
    answers; ids are looked for in `source` if the study has it, and otherwise in all.
    """
    mapping = map_columns(study, table, choices or Choices())
    names, design = names_in(names), study.design if study.version else None
    listed = (*listed_names(study), *names)
    reader = RowReader(table, mapping, design=design, mask=mask or bool(names), names=listed, split=split)
    result = Imported(warnings=pointers(table), dry_run=dry_run)
    earlier = Earlier(study)
    updates = Updates(study, reader, earlier, _clean(source), result.rejected) if update else None
    chunks = _to_add(read_chunks(reader, result, on_progress), earlier, updates, result)
    if dry_run:
        _count(study, chunks, result)
        result.updated = len(updates.changes) if updates else 0
        on_finish(result)
        return result
    with whole_batches(study=study, by=by, details={"file": _clean(table.name)}) as batches:
        with bulk_writing():
            for chunk in chunks:
                _add(chunk, lambda named: batches.of(_clean(source or named) or source_name(table.name)), result)
        result.updated = updates.apply(batches.of, by) if updates else 0
        with transaction.atomic():
            for batch in batches.complete():
                _describe_source(batch, licence=licence, credit=credit)
            change_names(study=study, add=names)
            audit.record(by=by, action="items.imported", study=study, subject=_clean(table.name), added=result.added)
            on_finish(result)
    return result


def source_name(file_name: str) -> str:
    return _clean(PurePath(file_name.removesuffix(".gz")).stem) or "file"


def _clean(name: str) -> str:
    return " ".join(name.replace("\0", "").encode(errors="replace").decode().split())[:200]


def _to_add(
    chunks: Iterator[list[Entry]], earlier: Earlier, updates: Updates | None, result: Imported
) -> Iterator[list[Entry]]:
    for chunk in chunks:
        new = updates.sift(chunk) if updates else chunk
        earlier.compare([item for item, _ in new])
        yield new
    result.warnings += earlier.warnings()
    result.duplicates += updates.unchanged if updates else 0


def _add(chunk: list[Entry], batch_of: Callable[[str], Batch], result: Imported) -> None:
    firsts: defaultdict[str, list[NewItem]] = defaultdict(list)
    repeats: defaultdict[str, list[NewItem]] = defaultdict(list)
    for item, origins in chunk:
        firsts[origins[0][0] if origins else ""].append(item)
        for source, ident in origins[1:]:
            repeats[source].append(replace(item, ident=ident))
    for source, items in firsts.items():
        added = add_items(batch=batch_of(source), items=items)
        result.added += added.added
        result.duplicates += added.duplicates
    for source, items in repeats.items():
        add_items(batch=batch_of(source), items=items)


def _count(study: Study, chunks: Iterator[list[Entry]], result: Imported) -> None:
    seen: set[int] = set()
    for chunk in chunks:
        keys = {item.key() for item, _ in chunk}
        known = ids_by_key(study, list(keys))
        before = len(seen)
        seen.update(int(key[:15], 16) for key in keys.difference(known))
        result.added += len(seen) - before
        result.duplicates += len(chunk) - (len(seen) - before)


def _describe_source(batch: Batch, *, licence: str, credit: str) -> None:
    source = batch.source
    source.licence, source.credit = _clean(licence) or source.licence, credit.strip() or source.credit
    source.save(update_fields=["licence", "credit"])
