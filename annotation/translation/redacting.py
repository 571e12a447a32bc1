"""Erasing a redacted item's words from the stored test set, and from the items that share them."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction

from annotation.items.redacting import Redaction, on_redaction, shares_words
from annotation.models.items import Item, Origin
from annotation.models.translation import SystemOutput, TranslationSet

_WORDS = ("reference", "contrastive", "source", "context", "target_context")


@shares_words
def on_the_same_segment(item: Item) -> Iterator[int]:
    """Every system's translation of a segment is shown with the same source."""
    for stored, rows in _rows_of([item.pk]).items():
        batches = SystemOutput.objects.filter(test_set=stored).values("batch")
        yield from Origin.objects.filter(batch__in=batches, row__in=rows).values_list("item", flat=True)


@on_redaction
def erase_from_sets(redaction: Redaction) -> None:
    def clean(texts: list[str], rows: set[int]) -> None:
        for row in rows:
            if row <= len(texts):
                texts[row - 1] = redaction.replaced.get(texts[row - 1]) or redaction.block_out(texts[row - 1])

    for pk, rows in _rows_of(redaction.item_ids).items():
        stored = TranslationSet.objects.select_for_update(no_key=True).get(pk=pk)
        for column in _WORDS:
            clean(stored.segments.get(column, []), rows)
        stored.save(update_fields=["segments"])
        for output in stored.outputs.select_for_update(no_key=True):
            clean(output.hypotheses, rows)
            output.save(update_fields=["hypotheses"])
        transaction.on_commit(partial(_forget_replies, stored.study_id))


def _forget_replies(study_id: int) -> None:
    from annotation.translation.translating import forget_replies

    forget_replies(study_id)


def _rows_of(item_ids: list[int]) -> dict[int, set[int]]:
    """The segments that these items stand for, by set."""
    origins = Origin.objects.filter(item__in=item_ids)
    sets = dict(SystemOutput.objects.filter(batch__in=origins.values("batch")).values_list("batch", "test_set"))
    rows: dict[int, set[int]] = {}
    for batch, row in origins.filter(batch__in=sets).values_list("batch", "row"):
        rows.setdefault(sets[batch], set()).add(row or 0)
    return rows
