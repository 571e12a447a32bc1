"""The one way that items enter a study."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models.expressions import RawSQL

from annotation.database import insert_rows
from annotation.models.accounts import User
from annotation.models.items import Batch, Item, Origin, Source
from annotation.models.studies import Study
from mtbias.text.keys import latin_digits, matching_key

CHUNK = 5000  # Each commit rewrites most pages of two indexes, and phones wait for it.
_COLUMNS = ("key", "ident", "text", "search", "context", "shown", "data", "gold", "outside_score", "draw", "wanted")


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
    """Add items in short transactions. A text that the study already has gains an origin and nothing else."""
    result, remaining = Added(), iter(items)
    study = Study.objects.get(pk=batch.source.study_id)
    # A study that compares texts serves only tuples of them; the texts themselves are their material.
    compares = study.design.compares
    while chunk := list(islice(remaining, CHUNK)):
        # Worked out before the transaction, which holds SQLite's write lock.
        _add_chunk(batch, chunk, [_row(study, item, compares) for item in chunk], result)
    return result


@transaction.atomic
def _add_chunk(batch: Batch, chunk: Sequence[NewItem], rows: Sequence[tuple[Any, ...]], result: Added) -> None:
    # Locked, so that two imports cannot both find one text to be new.
    study = Study.objects.select_for_update(no_key=True).get(pk=batch.source.study_id)
    ids = ids_by_key(study, [row[0] for row in rows])
    fresh: dict[str, tuple[Any, ...]] = {}
    for row in rows:
        if row[0] not in ids and row[0] not in fresh:
            fresh[row[0]] = (*row, study.labels_per_item if row[-1] is None else row[-1])
    insert_rows(Item, (*_COLUMNS, "needs"), list(fresh.values()), study_id=study.pk, batch_id=batch.pk)
    ids.update(batch.items.order_by("-pk").values_list("key", "pk")[: len(fresh)])
    origins = [(ids[row[0]], row[1], item.row, item.contributor_id) for item, row in zip(chunk, rows, strict=True)]
    insert_rows(Origin, ("item_id", "ident", "row", "contributor_id"), origins, batch_id=batch.pk)
    result.added += len(fresh)
    result.duplicates += len(chunk) - len(fresh)
    result.item_ids += [origin[0] for origin in origins]


def ids_by_key(study: Study, keys: Sequence[str]) -> dict[str, int]:
    """Of these keys, those that the study has. The ORM would take longer to write `key__in` than this takes to run."""
    listed = RawSQL(", ".join(["%s"] * len(keys)), keys)
    return dict(study.items.filter(key__in=listed).values_list("key", "pk")) if keys else {}


def _row(study: Study, item: NewItem, compares: bool) -> tuple[Any, ...]:
    """The values of `_COLUMNS`."""
    matching = matching_key(item.text)
    key = item.key(matching)
    # A hash of seed and key: a permutation that later items join without disturbing it.
    draw = int.from_bytes(hashlib.blake2b(f"{study.seed}:{key}".encode(), digest_size=7).digest())
    shown = json.dumps(item.shown, ensure_ascii=False) if item.shown else "{}"
    data = json.dumps(item.data, ensure_ascii=False) if item.data else "{}"
    wanted = 0 if compares and "texts" not in (item.shown or ()) else item.wanted
    search = latin_digits(matching.casefold())  # Its search key, without folding the text again.
    return (
        key,
        item.ident or key[:12],
        item.text,
        search,
        item.context,
        shown,
        data,
        item.gold,
        item.outside_score,
        draw,
        wanted,
    )
