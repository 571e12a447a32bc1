"""Frozen samples: items of each source, chosen once and put before annotators first."""

import hashlib
import heapq
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation import audit
from annotation.database import in_chunks, insert_rows
from annotation.models.accounts import User
from annotation.models.items import Item, Origin, Source
from annotation.models.quality import Sample, Selection
from annotation.models.studies import Study
from annotation.quality.progress import population
from annotation.ranking.standings import current_standings
from mtbias.errors import UserError

LARGEST_SAMPLE = 20_000


def freeze_samples(
    *, study: Study, sources: Collection[Source], selection: str, size: int, seed: int = 0, by: User | None
) -> list[Sample]:
    """Choose up to `size` items for each source and method. They are served first, in an order that mixes them."""
    if not 1 <= size <= LARGEST_SAMPLE:
        raise UserError("A sample has from 1 to {most} items.", most=LARGEST_SAMPLE)
    chosen = []
    for source in sources:
        for method in sorted(set(source.batches.values_list("method", flat=True))):
            origins = Origin.objects.filter(batch__source=source, batch__method=method)
            items = population(study).filter(pk__in=origins.values("item"))
            if items.exists():
                ids, signature = _choose(study, items, selection, size, seed)
                if not ids:
                    raise UserError(_why_none(selection) % {"source": source.name})
                chosen.append((Sample(source=source, method=method, signature=signature), ids))
    if not chosen:
        raise UserError("These sources have no items to put before annotators.")
    with transaction.atomic():
        for sample, ids in chosen:
            sample.selection, sample.by, sample.seed = selection, by, seed if selection == Selection.RANDOM else None
            sample.save()
            insert_rows(Sample.items.through, ["item_id"], [(pk,) for pk in ids], sample_id=sample.pk)
            Item.objects.filter(samples=sample).update(validating=True)
            audit.record(
                by=by, action="sample.frozen", study=study, subject=sample.source, selection=selection, items=len(ids)
            )
    return [sample for sample, _ids in chosen]


def _choose(study: Study, items: QuerySet[Item], selection: str, size: int, seed: int) -> tuple[list[int], str]:
    if selection == Selection.RANDOM:
        # By the text and not the row, so that one seed gives one sample on any installation.
        rows = items.values_list("key", "pk").iterator()
        drawn = heapq.nsmallest(size, rows, key=lambda row: hashlib.sha256(f"{seed}:{row[0]}".encode()).digest())
        return [pk for _key, pk in drawn], ""
    if selection == Selection.OWN_SCORE:
        scored = items.filter(outside_score__isnull=False).order_by("-outside_score", "draw")
        return list(scored.values_list("pk", flat=True)[:size]), ""
    standings, ids = current_standings(study), set(items.values_list("pk", flat=True))
    return [pk for pk in standings.item_ids.tolist() if pk in ids][:size], standings.signature


def _why_none(selection: str) -> str:
    if selection == Selection.OWN_SCORE:
        return _("The items of “%(source)s” came with no score of their own. Choose by rank, or at random.")
    return _("The items of “%(source)s” are not ranked yet. Rank them first, or choose at random.")


@transaction.atomic
def remove_sample(*, sample: Sample, by: User | None) -> None:
    """Its items go back to their place in the queue; their answers stay."""
    ids = list(sample.items.values_list("pk", flat=True))
    audit.record(by=by, action="sample.removed", study=sample.source.study, subject=sample.source, items=len(ids))
    sample.delete()
    for chunk in in_chunks(ids):
        Item.objects.filter(pk__in=chunk, samples=None).update(validating=False)
