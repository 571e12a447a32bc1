"""Batches that enter whole or not at all, and taking one out again.

One long transaction would hold SQLite's only write lock while phones sync. So a batch is written in short ones,
marked incomplete, which hides its items; and whatever a killed import left behind is cleared by the next.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, QuerySet
from filelock import FileLock, Timeout

from annotation import audit
from annotation.items.adding import start_batch
from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.items import Batch, Item, Origin, Source
from annotation.models.studies import Study
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError

_CHUNK = 500


class WholeBatches:
    """The batches of one import, one for each source."""

    def __init__(self, study: Study, fields: dict[str, Any]) -> None:
        self._study, self._fields = study, fields
        self._by_source: dict[str, Batch] = {}

    def of(self, source: str) -> Batch:
        if source not in self._by_source:
            self._by_source[source] = start_batch(study=self._study, source=source, complete=False, **self._fields)
        return self._by_source[source]

    def complete(self) -> list[Batch]:
        """Make the items appear. The end of the block does this, if it has not been done."""
        batches, self._by_source = list(self._by_source.values()), {}
        Batch.objects.filter(pk__in=[batch.pk for batch in batches]).update(complete=True)
        return batches


@contextmanager
def whole_batches(*, study: Study, **fields: Any) -> Iterator[WholeBatches]:
    """Items added to these batches appear together when the block ends well, and otherwise never.

    `fields` are those of `start_batch`.
    """
    batches = WholeBatches(study, fields)
    with _import_lock(study):
        _clear_unfinished(study)
        try:
            yield batches
            batches.complete()
        except BaseException:
            _clear_unfinished(study)
            raise


def clear_unfinished(*, study: Study) -> None:
    """Remove what a killed import or undo left, unless one is at work."""
    with suppress(Timeout), _import_lock(study).acquire(blocking=False):
        _clear_unfinished(study)


def imports_of(study: Study) -> QuerySet[Batch]:
    """The latest first."""
    return Batch.objects.filter(source__study=study, method="import", complete=True).order_by("-pk")


def latest_import(*, study: Study, source: str | None = None) -> Batch:
    batch = (imports_of(study).filter(source__name=source) if source else imports_of(study)).first()
    if batch is None:
        raise UserError(f"The study {study.slug} has no import" + (f' of the source "{source}".' if source else "."))
    return batch


def is_answered(batch: Batch) -> bool:
    """Whether an item that only this batch brought has an answer."""
    elsewhere = Origin.objects.filter(item=OuterRef("pk")).exclude(batch=batch)
    return batch.items.filter(Exists(Answer.objects.filter(item=OuterRef("pk"))), ~Exists(elsewhere)).exists()


def undo_import(*, batch: Batch, by: User | None = None, on_progress: Progress = no_progress) -> int:
    """Remove the items that only this batch brought, and return how many they were."""
    study = batch.source.study
    with _import_lock(study):
        with transaction.atomic():
            if is_answered(batch):
                raise UserError("Some of these items have been answered, so the import can no longer be undone.")
            Batch.objects.filter(pk=batch.pk).update(complete=False)
            audit.record(by=by, action="import.undone", study=study, subject=batch.source.name)
        return _remove(batch, on_progress)


def _import_lock(study: Study) -> FileLock:
    """A lock on a file, because the system frees it the moment that its holder is killed."""
    return FileLock(settings.UTHAN_CACHE / "locks" / f"import-{study.pk}")


def _clear_unfinished(study: Study) -> None:
    for batch in Batch.objects.filter(source__study=study, complete=False).order_by("-pk"):
        _remove(batch, no_progress)


def _remove(batch: Batch, on_progress: Progress) -> int:
    removed, done, last, total = 0, 0, 0, batch.origins.count()
    while origins := list(batch.origins.filter(pk__gt=last).order_by("pk").values_list("pk", "item")[:_CHUNK]):
        started = time.monotonic()
        removed += _remove_chunk(batch, {item for _, item in origins})
        done, last = done + len(origins), origins[-1][0]
        # Writers that wait for SQLite only poll, so they need gaps to get a turn.
        time.sleep(min((time.monotonic() - started) / 2, 0.1))
        on_progress(done, max(done, total))
    with transaction.atomic():
        if batch.items.exists():
            Batch.objects.filter(pk=batch.pk).update(complete=True)
        else:
            Batch.objects.filter(pk=batch.pk).delete()
            Source.objects.filter(pk=batch.source_id, batches=None).delete()
    return removed


@transaction.atomic
def _remove_chunk(batch: Batch, item_ids: set[int]) -> int:
    own = set(batch.items.filter(pk__in=item_ids).order_by("pk").select_for_update().values_list("pk", flat=True))
    others = Origin.objects.filter(item__in=own).exclude(batch=batch).order_by("-pk")
    # A text that also came from elsewhere stays, under the first of its other origins.
    for item_id, heir in {origin.item_id: origin for origin in others}.items():
        Item.objects.filter(pk=item_id).update(ident=heir.ident, batch=heir.batch_id)
        own.remove(item_id)
    Origin.objects.filter(item__in=item_ids - own, batch=batch).delete()
    try:
        Item.objects.filter(pk__in=own).only("pk").delete()
    except ProtectedError as error:
        # An answer came in from a phone that already had the item. It is never lost, so its item stays.
        own -= {getattr(holder, "item_id", None) for holder in error.protected_objects}
        Item.objects.filter(pk__in=own).only("pk").delete()
    return len(own)
