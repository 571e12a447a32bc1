"""The one way that items enter a study."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models.expressions import RawSQL

from annotation.database import insert_rows
from annotation.items.marks import Marks, marks_of
from annotation.items.origins import FACTS, SPELLING, settle_repeats
from annotation.models.accounts import User
from annotation.models.items import Batch, Item, Origin, Source
from annotation.models.studies import Study
from mtbias.text.keys import latin_digits, matching_key

CHUNK = 5000  # Each commit rewrites most pages of two indexes, and phones wait for it.


class _Row(NamedTuple):
    """An item's columns, with JSON as text."""

    key: str
    ident: str
    text: str
    search: str
    context: str
    shown: str
    data: str
    gold: str
    outside_score: float | None
    draw: int
    wanted: int | None
    script: str
    obscene: bool


class _OriginRow(NamedTuple):
    item_id: int
    ident: str
    row: int | None
    contributor_id: int | None
    gold: str
    said: str | None


@dataclass(slots=True)
class NewItem:
    text: str
    ident: str = ""
    row: int | None = None
    context: str = ""
    shown: dict[str, Any] | None = None
    data: dict[str, Any] | None = None
    gold: str = ""
    outside_score: float | None = None
    wanted: int | None = None
    contributor_id: int | None = None
    distinct: str = ""
    """Keeps apart items that look alike to an annotator, such as one output against two references."""

    def key(self, matching: str | None = None) -> str:
        """Stored in every database, so it can never change. `matching` is the text's matching key, if it is at hand."""
        parts = matching_key(self.text) if matching is None else matching
        if self.context or self.shown or self.distinct:
            parts = json.dumps([parts, matching_key(self.context), self.shown or {}, self.distinct], sort_keys=True)
        return hashlib.blake2b(parts.encode(), digest_size=16).hexdigest()


@dataclass
class Added:
    added: int = 0
    duplicates: int = 0
    item_ids: list[int] = field(default_factory=list)
    """The item that each new row became, in order."""


def start_batch(
    *,
    study: Study,
    source: str,
    method: str = "import",
    signature: str = "",
    details: dict[str, Any] | None = None,
    by: User | None = None,
    complete: bool = True,
) -> Batch:
    row, _ = Source.objects.get_or_create(study=study, name=source[:200])
    return Batch.objects.create(
        source=row, method=method, signature=signature, details=details or {}, by=by, complete=complete
    )


def add_items(*, batch: Batch, items: Iterable[NewItem]) -> Added:
    """Add items in short transactions. A text that the study already has gains an origin, and gold if it had none."""
    result, remaining = Added(), iter(items)
    study = Study.objects.get(pk=batch.source.study_id)
    # A study that compares texts serves only tuples of them; the texts themselves are their material.
    compares = study.design.compares
    while chunk := list(islice(remaining, CHUNK)):
        # Worked out before the transaction, which holds SQLite's write lock.
        rows = [_row(study, item, marks, compares) for item, marks in zip(chunk, marks_of(chunk), strict=True)]
        _add_chunk(batch, chunk, rows, result)
    return result


@transaction.atomic
def _add_chunk(batch: Batch, chunk: Sequence[NewItem], rows: Sequence[_Row], result: Added) -> None:
    # Locked, so that two imports cannot both find one text to be new.
    study = Study.objects.select_for_update(no_key=True).get(pk=batch.source.study_id)
    ids = ids_by_key(study, [row.key for row in rows])
    fresh: dict[str, _Row] = {}
    for row in rows:
        if row.key not in ids and row.key not in fresh:
            fresh[row.key] = row
    new = [(*row, study.labels_per_item if row.wanted is None else row.wanted) for row in fresh.values()]
    insert_rows(Item, (*_Row._fields, "needs"), new, study_id=study.pk, batch_id=batch.pk)
    ids.update(batch.items.order_by("-pk").values_list("key", "pk")[: len(fresh)])
    origins = [
        _OriginRow(
            ids[row.key], row.ident, item.row, item.contributor_id, row.gold, _said(item, fresh.get(row.key) is row)
        )
        for item, row in zip(chunk, rows, strict=True)
    ]
    insert_rows(Origin, _OriginRow._fields, origins, batch_id=batch.pk, version=study.version)
    # An import that may yet fail leaves other items alone until it is complete.
    if batch.complete and len(fresh) < len(rows):
        settle_repeats(study, batch.origins.filter(item__in={one.item_id for one in origins if one.said}))
    result.added += len(fresh)
    result.duplicates += len(chunk) - len(fresh)
    result.item_ids += [origin.item_id for origin in origins]


def _said(item: NewItem, is_first: bool) -> str | None:
    if is_first:
        return None
    said = {name: getattr(item, name) for name in (*SPELLING, *FACTS)} | {"data": item.data or {}}
    return json.dumps(said, ensure_ascii=False)


def ids_by_key(study: Study, keys: Sequence[str]) -> dict[str, int]:
    """Of these keys, those that the study has. The ORM would take longer to write `key__in` than this takes to run."""
    listed = RawSQL(", ".join(["%s"] * len(keys)), keys)
    return dict(study.items.filter(key__in=listed).values_list("key", "pk")) if keys else {}


def _row(study: Study, item: NewItem, marks: Marks, compares: bool) -> _Row:
    matching = matching_key(item.text)
    key = item.key(matching)
    # A hash of seed and key: a permutation that later items join without disturbing it.
    draw = int.from_bytes(hashlib.blake2b(f"{study.seed}:{key}".encode(), digest_size=7).digest())
    shown = json.dumps(item.shown, ensure_ascii=False) if item.shown else "{}"
    data = json.dumps(item.data, ensure_ascii=False) if item.data else "{}"
    wanted = 0 if compares and "texts" not in (item.shown or ()) else item.wanted
    search = latin_digits(matching.casefold())  # Its search key, without folding the text again.
    return _Row(
        key=key,
        ident=item.ident or key[:12],
        text=item.text,
        search=search,
        context=item.context,
        shown=shown,
        data=data,
        gold=item.gold,
        outside_score=item.outside_score,
        draw=draw,
        wanted=wanted,
        script=marks.script,
        obscene=marks.obscene,
    )
