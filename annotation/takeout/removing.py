"""Removing the rows that something brought, the items that only they gave, and what was made from those items."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from filelock import FileLock

from annotation.database import in_chunks
from annotation.items.origins import delete_if_empty, drop_origins
from annotation.items.retiring import retire
from annotation.models.accounts import User
from annotation.models.answers import Answer, Outcome
from annotation.models.items import Batch, Item, Origin
from annotation.models.studies import Study
from annotation.models.translation import Derivation
from annotation.pay.claims import note_gone
from annotation.records.news import items_changed
from annotation.records.withdrawal import copies_of
from annotation.takeout.kinds import BEFORE_ITEMS_GO
from mtbias.console import Progress, no_progress

_CHUNK = 500


@dataclass
class Reach:
    """The items that taking out some rows would touch, by id."""

    own: set[int]
    """Those that only these rows gave."""
    shared: set[int]
    copies: set[int]
    """Made from `own`, in any study: tuples, later steps of a test set, and what experts were sent."""
    kept: set[int]
    """Of `own` and `copies`, those that somebody's record needs. They are retired, and not deleted."""
    answers: int
    """How many answers those have, without the skips."""


def reach_of(study: Study, origins: QuerySet[Origin]) -> Reach:
    given = set(origins.values_list("item", flat=True))
    others = Origin.objects.filter(item__in=origins.values("item"), taken_out=False).exclude(pk__in=origins)
    shared = set(others.values_list("item", flat=True))
    own = given - shared
    copies = set(copies_of(study, sorted(own))) - own
    kept, answers = set(), 0
    for chunk in in_chunks(sorted(own | copies)):
        records = Answer.objects.filter(item__in=chunk)
        answers += records.filter(status=Outcome.ANSWERED, current=True).count()
        # Experts' answers are about the original too.
        sent = Derivation.objects.filter(item__in=records.values("item"), to_experts=True, parent__study=study)
        answered = Item.objects.filter(Q(pk__in=records.values("item")) | Q(pk__in=sent.values("parent")))
        for pk, members in answered.values_list("pk", "data__members"):
            # A tuple's answers are about its texts.
            kept |= {pk, *own.intersection(members or ())} if pk in copies else {pk}
    return Reach(own=own, shared=shared, copies=copies, kept=kept, answers=answers)


def remove_origins(
    *, study: Study, origins: QuerySet[Origin], by: User | None = None, on_progress: Progress = no_progress
) -> Reach:
    """Work in short transactions, and return what was done. If it is cut short, doing it again finishes it."""
    reach = reach_of(study, origins)
    # Copies first: once an item has gone, they can no longer be found.
    chunks = [*in_chunks(sorted(reach.copies), _CHUNK), *in_chunks(sorted(reach.own | reach.shared), _CHUNK)]
    done, total = 0, sum(map(len, chunks))
    for chunk in chunks:
        started = time.monotonic()
        with transaction.atomic():
            drop_origins(origins.filter(item__in=reach.shared.intersection(chunk)))
            _remove_items([pk for pk in chunk if pk not in reach.shared], reach, by)
        # Writers that wait for SQLite only poll, so they need gaps to get a turn.
        time.sleep(min((time.monotonic() - started) / 2, 0.1))
        done += len(chunk)
        on_progress(done, total)
    return reach


def close_batches(batches: Collection[Batch]) -> None:
    """After their rows have been removed. A batch stays for as long as it has retired items."""
    ids = [batch.pk for batch in batches]
    with transaction.atomic():
        delete_if_empty(ids)
        Batch.objects.filter(pk__in=ids).update(complete=True, taken_out=True)


def import_lock(study: Study) -> FileLock:
    """Held while items enter or leave. It is on a file, because the system frees it when its holder is killed."""
    return FileLock(settings.UTHAN_CACHE / "locks" / f"import-{study.pk}")


def _remove_items(item_ids: Sequence[int], reach: Reach, by: User | None) -> None:
    by_study, copied_into = defaultdict(list), set()
    locked = Item.objects.filter(pk__in=item_ids).order_by("pk").select_for_update()
    for pk, study_id, batch_id in locked.values_list("pk", "study", "batch"):
        by_study[study_id].append(pk)
        if pk in reach.copies:
            copied_into.add(batch_id)
    # An answer may have come meanwhile, from a phone that had the item. It is never lost.
    reach.kept.update(Answer.objects.filter(item__in=item_ids).values_list("item", flat=True))
    for study in Study.objects.filter(pk__in=by_study):
        if kept := reach.kept.intersection(by_study[study.pk]):
            retire(study=study, item_ids=kept, by=by)
            Origin.objects.filter(item__in=kept).update(taken_out=True)
        if going := [pk for pk in by_study[study.pk] if pk not in kept]:
            for step in BEFORE_ITEMS_GO:
                step(study, going)
            items_changed(study)
            note_gone(study, going)
            Item.objects.filter(pk__in=going).only("pk").delete()
    delete_if_empty(copied_into)
