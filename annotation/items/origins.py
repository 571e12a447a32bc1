"""What an item takes from the rows that gave it, as rows come and go.

An item holds what its first row said. Each later row keeps what it said in its origin, in case it becomes the first.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.database import in_chunks
from annotation.design.pooling import Asked
from annotation.items.retiring import restore
from annotation.models.answers import Answer
from annotation.models.items import Batch, Item, Origin, Source
from annotation.models.ranking import Lease
from annotation.models.studies import Study
from annotation.records.pooling import pool_of

SPELLING = ("text", "context")
FACTS = ("data", "outside_score")


def settle_repeats(study: Study, origins: QuerySet[Origin]) -> None:
    """Let new rows bring back the items that they repeat if those were taken out, and give gold to those without."""
    again = Origin.objects.filter(taken_out=True, item__in=origins.exclude(said=None).values("item"))
    if returning := list(again.values_list("item", flat=True)):
        batches = set(again.values_list("batch", flat=True))
        drop_origins(again)
        delete_if_empty(batches)
        restore(study=study, item_ids=returning, by=None)
    offered = origins.exclude(gold="").filter(item__gold="").order_by("-pk").values_list("item", "gold")
    by_gold = defaultdict(list)
    for item_id, gold in dict(offered).items():
        by_gold[gold].append(item_id)
    for gold, item_ids in by_gold.items():
        for chunk in in_chunks(item_ids):
            Item.objects.filter(pk__in=chunk).update(gold=gold)


def drop_origins(origins: QuerySet[Origin]) -> None:
    """Leave each item as if these rows had never come. An item that has no other row keeps them."""
    going = defaultdict(set)
    for pk, item_id in origins.values_list("pk", "item"):
        going[item_id].add(pk)
    for chunk in in_chunks(sorted(going), 500):
        with transaction.atomic():
            _drop({item_id: going[item_id] for item_id in chunk})


def delete_if_empty(batch_ids: Iterable[int]) -> None:
    """Delete those of these batches that have no rows left, and their sources if they have no other."""
    empty = Batch.objects.filter(pk__in=list(batch_ids), origins=None, items=None)
    sources = list(empty.values_list("source", flat=True))
    empty.delete()
    Source.objects.filter(pk__in=sources, batches=None).delete()


def _drop(going: dict[int, set[int]]) -> None:
    rows = defaultdict(list)
    for origin in Origin.objects.filter(item__in=going).order_by("pk"):
        rows[origin.item_id].append(origin)
    shown = Exists(Answer.objects.filter(item=OuterRef("pk"))) | Exists(Lease.objects.filter(item=OuterRef("pk")))
    first_question = cache(lambda study_id: pool_of(Study.objects.get(pk=study_id)).first)
    dropped: list[int] = []
    for item in Item.objects.filter(pk__in=going).only("study", "gold", "revision").annotate(was_shown=shown):
        staying = [origin for origin in rows[item.pk] if origin.pk not in going[item.pk]]
        if not staying:
            continue
        # Gold that none of the rows gave was set by hand.
        asked = first_question(item.study_id)
        changes: dict[str, Any] = {"gold": _gold(staying, asked)} if item.gold == _gold(rows[item.pk], asked) else {}
        if (heir := staying[0]) is not rows[item.pk][0]:
            # Offsets into the text must stay true, so its spelling changes only while nobody can have marked it.
            names = FACTS if item.was_shown or item.revision else (*FACTS, *SPELLING)
            said = heir.said or {}
            changes |= {"ident": heir.ident, "batch": heir.batch_id} | {n: said[n] for n in names if n in said}
            Origin.objects.filter(pk=heir.pk).update(said=None)
        Item.objects.filter(pk=item.pk).update(**changes)
        dropped += going[item.pk]
    for chunk in in_chunks(dropped):
        Origin.objects.filter(pk__in=chunk).delete()


def _gold(origins: Sequence[Origin], asked: Asked | None) -> str:
    """The first that any of them gave to today's first question, in today's export values."""
    given = (asked.carried(origin.gold, origin.version) for origin in origins if origin.gold and asked)
    return next(filter(None, given), "")
