"""Batches that enter whole or not at all, and taking one out again.

One long transaction would hold SQLite's only write lock while phones sync. So a batch is written in short ones,
marked incomplete, which hides its items; and whatever a killed import left behind is cleared by the next.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _
from filelock import Timeout

from annotation.exchange.importing.updating import undo_updates, updates_in
from annotation.items.adding import start_batch
from annotation.items.origins import settle_repeats
from annotation.models.accounts import User
from annotation.models.items import Batch, Origin
from annotation.models.studies import Study
from annotation.takeout.kinds import Addition, addition
from annotation.takeout.removing import close_batches, import_lock, reach_of, remove_origins
from annotation.takeout.taking import take_out
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError

_ON_A_PAGE = 20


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
        with transaction.atomic():
            for batch in batches:
                batch.complete = True
                batch.save(update_fields=["complete"])
                settle_repeats(self._study, batch.origins.all())
        return batches


@contextmanager
def whole_batches(*, study: Study, **fields: Any) -> Iterator[WholeBatches]:
    """Items added to these batches appear together when the block ends well, and otherwise never.

    `fields` are those of `start_batch`.
    """
    batches = WholeBatches(study, fields)
    with import_lock(study):
        _clear_unfinished(study)
        try:
            yield batches
            batches.complete()
        except BaseException:
            _clear_unfinished(study)
            raise


def clear_unfinished(*, study: Study) -> None:
    """Remove what a killed import or undo left, unless one is at work."""
    with suppress(Timeout), import_lock(study).acquire(blocking=False):
        _clear_unfinished(study)


def imports_of(study: Study) -> QuerySet[Batch]:
    """The latest first."""
    return Batch.objects.filter(source__study=study, method="import", complete=True, taken_out=False).order_by("-pk")


def earlier_imports(study: Study, page_number: str | None) -> dict[str, Any]:
    """One page of them, each with how many items it brought or changed."""
    page = Paginator(imports_of(study).select_related("source", "by"), _ON_A_PAGE).get_page(page_number)
    origins = Origin.objects.filter(batch__in=[batch.pk for batch in page])
    counts = dict(origins.values_list("batch").annotate(Count("item", distinct=True)))
    return {"page": page, "imports": [(batch, counts.get(batch.pk, 0)) for batch in page]}


def latest_import(*, study: Study, source: str | None = None) -> Batch:
    batch = (imports_of(study).filter(source__name=source) if source else imports_of(study)).first()
    if batch is None and source:
        raise UserError('The study {slug} has no import of the source "{source}".', slug=study.slug, source=source)
    if batch is None:
        raise UserError("The study {slug} has no import.", slug=study.slug)
    return batch


@addition
class Imports(Addition[Batch]):
    name = "import"
    label = _("Import")
    page = "import"
    action = "import.undone"

    def all(self, study: Study) -> QuerySet[Batch]:
        return imports_of(study).select_related("source")

    def describe(self, thing: Batch) -> str:
        return thing.details.get("file") or thing.source.name

    def batches(self, thing: Batch) -> list[Batch]:
        return [thing]

    def also(self, thing: Batch) -> dict[Any, int]:
        return {_("Items that it changed, which are changed back unless edited since"): updates_in(thing).count()}

    def begin(self, thing: Batch, by: User | None) -> None:
        undo_updates(thing, by)


def is_answered(batch: Batch) -> bool:
    """Whether an item that only this batch brought has an answer."""
    return reach_of(batch.source.study, batch.origins.all()).answers > 0


def undo_import(
    *, batch: Batch, by: User | None = None, on_progress: Progress = no_progress, retire: bool = False
) -> int:
    """Remove the items that only this batch brought, and return how many they were."""
    study = batch.source.study
    return take_out(study=study, kind="import", number=batch.pk, retire=retire, by=by, on_progress=on_progress).removed


def _clear_unfinished(study: Study) -> None:
    for batch in Batch.objects.filter(source__study=study, complete=False).order_by("-pk"):
        undo_updates(batch, None)
        remove_origins(study=study, origins=batch.origins.all())
        close_batches([batch])
