"""Changing items by their ids, and changing them back when that import is taken out."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotation.database import in_chunks
from annotation.exchange.importing.earlier import Earlier
from annotation.exchange.rejections import RowList
from annotation.items.adding import NewItem
from annotation.items.editing import edit_item
from annotation.models.accounts import User
from annotation.models.items import Batch, Item, Origin
from annotation.models.studies import Study
from annotation.records.pooling import pool_of
from mtbias.errors import UserError
from mtbias.messages import Message

if TYPE_CHECKING:  # It loads the file readers, and this module loads in every process.
    from annotation.exchange.importing.rows import Entry, RowReader

_WORDS = ("text", "context")


class Change(NamedTuple):
    item_id: int
    row: NewItem
    values: dict[str, Any]
    """Only those that differ."""


class Updates:
    """Gathers what a file would change. A column that the file lacks changes nothing."""

    def __init__(self, study: Study, reader: "RowReader", earlier: Earlier, source: str, rejected: RowList) -> None:
        at = reader.mapping
        if at.id is None:
            said = Message("it has no column of ids, so no item can be found by its id.")
            raise reader.table.error(said.in_commands(f"{said} Name one with --id-column."))
        stated = {"context": reader.split or at.context, "gold": at.gold, "outside_score": at.score}
        self._stated = ["text", *(name for name, column in stated.items() if column is not None)]
        self._study, self._earlier, self._rejected = study, earlier, rejected
        self._source = study.sources.filter(name=source).values_list("pk", flat=True).first()
        self._seen: set[int] = set()
        self.changes: list[Change] = []
        self.unchanged = 0

    def sift(self, chunk: list["Entry"]) -> list["Entry"]:
        """Take the rows whose ids are known, and return the others, which are new."""
        new, known = [], {}
        for entry in chunk:
            row = entry[0]
            holders = self._earlier.by_id.get(row.ident, ())
            found = {pk for pk, _, source in holders if self._source in (None, source)}
            if not found:
                new.append(entry)
            elif len(found) > 1:
                self._refuse(row, Message("several items have its id; name their source, if they have different ones"))
            elif found <= self._seen:
                self._refuse(row, Message("an earlier row is about the same item"))
            else:
                self._seen |= found
                known[min(found)] = row
        for ids in in_chunks(list(known)):
            for item in Item.objects.filter(pk__in=ids).order_by("pk"):
                self._compare(item, known[item.pk])
        return new

    def apply(self, batch_of: Callable[[str], Batch], by: User | None) -> int:
        """Each in a transaction of its own, with the origin by which it can be undone. Returns how many were made."""
        made = 0
        for change in self.changes:
            first = Origin.objects.filter(item=change.item_id).select_related("batch__source").earliest("pk")
            # Under the source and the contributor that it had: a correction does not make a text free to publish.
            batch = batch_of(first.batch.source.name)
            try:
                _apply(change, batch, first.contributor_id, by)
                made += 1
            except UserError as error:
                self._refuse(change.row, error.message)
        return made

    def _compare(self, item: Item, row: NewItem) -> None:
        if (row.shown or {}).get("source", item.shown.get("source")) != item.shown.get("source"):
            self._refuse(row, Message("it translates another text than the item with its id does"))
            return
        wanted = {name: getattr(row, name) for name in self._stated} | {"data": item.data | (row.data or {})}
        if values := {name: value for name, value in wanted.items() if value != getattr(item, name)}:
            self.changes.append(Change(item.pk, row, values))
        else:
            self.unchanged += 1

    def _refuse(self, row: NewItem, reason: Message) -> None:
        self._rejected.add(row.row or 0, reason)


@transaction.atomic
def _apply(change: Change, batch: Batch, contributor_id: int | None, by: User | None) -> None:
    item = Item.objects.select_for_update(no_key=True).get(pk=change.item_id)
    facts = {name: value for name, value in change.values.items() if name not in _WORDS}
    # The earlier words are not copied here: they are in the item's history, where a redaction finds them.
    said: dict[str, Any] = {"before": {name: getattr(item, name) for name in facts}, "after": facts}
    if len(facts) < len(change.values):
        edit_item(item=item, text=change.values.get("text", item.text), context=change.values.get("context"), by=by)
        item.refresh_from_db(fields=["revision"])
        said["revision"] = item.revision
    Item.objects.filter(pk=item.pk).update(**facts)
    row = {"ident": change.row.ident, "row": change.row.row, "contributor_id": contributor_id}
    item.origins.create(batch=batch, version=item.study.version, said=said, **row)


def updates_in(batch: Batch) -> QuerySet[Origin]:
    return batch.origins.filter(said__has_key="before")


def undo_updates(batch: Batch, by: User | None) -> None:
    """Put back what the batch changed, wherever nobody has changed it since. Safe to do twice."""
    for origin in updates_in(batch).select_related("item__study"):
        item, said = origin.item, origin.said or {}
        before, after = said["before"], said["after"]
        if "gold" in before and (first := pool_of(item.study).first):
            for side in (before, after):
                side["gold"] = first.carried(side["gold"], origin.version) or ""
        with transaction.atomic():
            standing = {name: value for name, value in before.items() if getattr(item, name) == after[name]}
            Item.objects.filter(pk=item.pk).update(**standing)
            if said.get("revision") == item.revision:
                earlier = item.revisions.get(number=item.revision - 1)
                with suppress(UserError), transaction.atomic():  # Another item has those words by now.
                    edit_item(item=item, text=earlier.text, context=earlier.context, by=by)
