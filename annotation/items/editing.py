"""Changing an item's words. What it said before is kept, and each answer keeps the text that it was given to."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db import transaction

from annotation import audit
from annotation.items.adding import NewItem
from annotation.items.copies import original_of, sent_copy
from annotation.items.marks import mark_again
from annotation.models.accounts import User
from annotation.models.items import Item
from annotation.models.quality import Decision
from annotation.models.revisions import Revision
from annotation.models.studies import lock_study
from annotation.records.counting import recount
from annotation.records.news import items_changed
from annotation.records.withdrawal import copies_of
from mtbias.errors import UserError
from mtbias.messages import storable
from mtbias.text.keys import search_key

LONGEST_TEXT = 30_000  # A spreadsheet's cell holds 32,767.
_STEPS: list[Callable[[Item], None]] = []


class Words(NamedTuple):
    """All that an item shows."""

    text: str
    context: str
    shown: dict[str, Any]

    @classmethod
    def of(cls, item: Item | Revision) -> "Words":
        return cls(item.text, item.context, item.shown)

    @property
    def key(self) -> str:
        return NewItem(self.text, context=self.context, shown=self.shown).key()

    def with_member(self, place: int, text: str) -> "Words":
        """A tuple, with one of its texts replaced."""
        texts = [text if at == place else one for at, one in enumerate(self.shown["texts"])]
        return Words("\n".join(texts), self.context, self.shown | {"texts": texts})


@transaction.atomic
def edit_item(
    *, item: Item, text: str | None = None, context: str | None = None, ask_again: bool = False, by: User | None
) -> bool:
    """Returns whether anything changed. With `ask_again`, answers and decisions so far are kept but do not count."""
    if original_of(item):
        raise UserError("This item was sent from the first round. Edit it there, and it follows.")
    lock(item)
    words = checked_words(item, text, context)
    if words == Words.of(item):
        return False
    if twin := twin_of(item, words):
        raise UserError("The item {id} has this text already. Retire one of the two.", id=twin.ident)
    for group, place in tuples_with(item):
        reword(group, Words.of(group).with_member(place, words.text), ask_again=ask_again, by=by)
    reword(item, words, ask_again=ask_again, by=by)
    audit.record(by=by, action="item.edited", study=item.study, subject=item.ident, ask_again=ask_again)
    return True


def lock(item: Item) -> None:
    """The study first, as an import does, so that the two cannot both find a text to be new."""
    lock_study(item.study_id)
    item.refresh_from_db(from_queryset=Item.objects.select_for_update(no_key=True))


def checked_words(item: Item, text: str | None, context: str | None) -> Words:
    if "members" in item.data and "texts" in item.shown:
        raise UserError("This is a tuple. Change the text that it was made from, and the tuple follows.")
    words = Words(item.text if text is None else text, item.context if context is None else context, item.shown)
    if not search_key(words.text):
        raise UserError("An item needs some text. To take it out of the study, retire it.")
    for part in (words.text, words.context):
        if len(part) > LONGEST_TEXT or storable(part) != part:
            raise UserError("An item is plain text of up to {n:,} characters.", n=LONGEST_TEXT)
    return words


def tuples_with(item: Item) -> Iterator[tuple[Item, int]]:
    """Each tuple that shows it, and its place there."""
    for copy in item.study.items.filter(pk__in=copies_of(item.study, [item.pk])).order_by("pk"):
        if item.pk in copy.data.get("members", ()):
            yield copy, copy.data["members"].index(item.pk)


def twin_of(item: Item, words: Words) -> Item | None:
    return item.study.items.filter(key=_key(item, words)).exclude(pk=item.pk).first()


def _key(item: Item, words: Words) -> str:
    """An item that was kept apart from others that look the same stays apart."""
    if words.key == Words.of(item).key:
        return item.key
    return words.key if item.key == Words.of(item).key else _apart(item, words)


def _apart(item: Item, words: Words) -> str:
    return hashlib.blake2b(f"{words.key}:{item.pk}".encode(), digest_size=16).hexdigest()


def on_rewording(step: Callable[[Item], None]) -> Callable[[Item], None]:
    """Register what a feature does once an item has other words, in the same transaction."""
    _STEPS.append(step)
    return step


def reword(item: Item, words: Words, *, ask_again: bool, by: User | None) -> None:
    """Give a locked item other words, and keep what it said until now as a revision."""
    item.revisions.create(number=item.revision, asked_again=ask_again, by=by, **Words.of(item)._asdict())
    item.key = _apart(item, words) if twin_of(item, words) else _key(item, words)
    item.text, item.context, item.shown = words
    item.search, item.revision = search_key(words.text), item.revision + 1
    if ask_again:
        item.asked_from, item.decision = item.revision, ""
        item.decisions.filter(returned=True).delete()
        decided = item.decisions.exclude(value="").values_list("question", "version").distinct()
        undone = [Decision(item=item, study=item.study, question=name, version=at, by=by) for name, at in decided]
        Decision.objects.bulk_create(undone)
    item.save(update_fields=["key", *Words._fields, "search", "revision", "asked_from", "decision"])
    mark_again(Item.objects.filter(pk=item.pk))
    recount(study=item.study, item_ids=[item.pk])
    items_changed(item.study)
    for step in _STEPS:
        step(item)
    if copy := sent_copy(item):
        lock(copy)
        reword(copy, words, ask_again=ask_again, by=by)
