"""The one way that items enter a study."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db import transaction

from annotation.database import insert_rows
from annotation.models.accounts import User
from annotation.models.items import Batch, Item, Origin, Source
from annotation.models.studies import Study
from mtbias.text.keys import matching_key, search_key

CHUNK = 2000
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

    def key(self) -> str:
        """Stored in every database, so it can never change."""
        parts = matching_key(self.text)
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
    result, rows = Added(), iter(items)
    while chunk := list(islice(rows, CHUNK)):
        _add_chunk(batch, chunk, result)
    return result


def _add_chunk(batch: Batch, chunk: Sequence[NewItem], result: Added) -> None:
    keys = [item.key() for item in chunk]
    idents = [item.ident or key[:12] for item, key in zip(chunk, keys, strict=True)]
    with transaction.atomic():
        # Locked, so that two imports cannot both find one text to be new.
        study = Study.objects.select_for_update(no_key=True).get(pk=batch.source.study_id)
        ids = _ids(study, keys)
        # A study that compares texts serves only tuples of them; the texts themselves are their material.
        compares = any(question.type in ("best_worst", "pair") for question in study.design.questions)
        fresh: dict[str, tuple[Any, ...]] = {}
        for item, key, ident in zip(chunk, keys, idents, strict=True):
            if key not in ids and key not in fresh:
                fresh[key] = _row(study, item, key, ident, compares)
        insert_rows(Item, (*_COLUMNS, "needs"), list(fresh.values()), study_id=study.pk, batch_id=batch.pk)
        ids |= _ids(study, list(fresh))
        origins = [
            (ids[key], ident, item.row, item.contributor_id)
            for item, key, ident in zip(chunk, keys, idents, strict=True)
        ]
        insert_rows(Origin, ("item_id", "ident", "row", "contributor_id"), origins, batch_id=batch.pk)
    result.added += len(fresh)
    result.duplicates += len(chunk) - len(fresh)
    result.item_ids += [ids[key] for key in keys]


def _ids(study: Study, keys: Sequence[str]) -> dict[str, int]:
    return dict(Item.objects.filter(study=study, key__in=keys).values_list("key", "pk"))


def _row(study: Study, item: NewItem, key: str, ident: str, compares: bool) -> tuple[Any, ...]:
    # A hash of seed and key: a permutation that later items join without disturbing it.
    draw = int.from_bytes(hashlib.blake2b(f"{study.seed}:{key}".encode(), digest_size=7).digest())
    shown, data = (json.dumps(value, ensure_ascii=False) if value else "{}" for value in (item.shown, item.data))
    wanted = 0 if compares and "texts" not in (item.shown or ()) else item.wanted
    needs = study.labels_per_item if wanted is None else wanted
    return (
        *(key, ident, item.text, search_key(item.text), item.context, shown, data),
        *(item.gold, item.outside_score, draw, wanted, needs),
    )
