"""Retiring takes items out of packs, figures, exports and releases. Their answers stay, so it can be reversed."""

from collections.abc import Iterable

from django.db import transaction

from annotation import audit
from annotation.database import in_chunks
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.records.counting import recount
from annotation.records.news import items_changed


def retire(*, study: Study, item_ids: Iterable[int], by: User | None) -> int:
    """Returns how many were not retired already."""
    return _set_retired(study, item_ids, True, by)


def restore(*, study: Study, item_ids: Iterable[int], by: User | None) -> int:
    """Returns how many came back."""
    return _set_retired(study, item_ids, False, by)


def _set_retired(study: Study, item_ids: Iterable[int], retired: bool, by: User | None) -> int:
    changed = 0
    for chunk in in_chunks(sorted(set(item_ids)), 500):
        with transaction.atomic():
            changed += study.items.filter(pk__in=chunk, retired=not retired).update(retired=retired)
            recount(study=study, item_ids=study.items.filter(pk__in=chunk).values_list("pk", flat=True))
    if changed:
        items_changed(study)
        audit.record(by=by, action="items.retired" if retired else "items.restored", study=study, items=changed)
    return changed
