"""Redaction: an edit that also erases the old words from everything that holds them."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation import audit
from annotation.items.copies import original_of, sent_copy
from annotation.items.editing import Words, checked_words, lock, reword, tuples_with
from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.items import Item
from annotation.models.rounds import SECOND_ROUND
from annotation.models.studies import Study
from annotation.records.pooling import pool_of
from annotation.records.withdrawal import copies_of
from annotation.records.wordings import block_out, pieces, without_erased, word_digest
from mtbias.errors import UserError
from mtbias.messages import pack, unpack
from mtbias.text.keys import search_key

# What a program wrote, such as a format's name or a page's address, and not a person.
_TOKEN = re.compile(r"/\S*|[a-z][a-z0-9_.:-]*|[0-9a-f]{16,}")


@dataclass
class Redaction:
    """What one redaction erases. Each feature's step is given it."""

    study: Study
    erased: set[str] = field(default_factory=set)
    """Digests of the words."""
    words: set[str] = field(default_factory=set)
    replaced: dict[str, str] = field(default_factory=dict)
    """Each whole text that an item has had, and what it has now."""
    item_ids: list[int] = field(default_factory=list)
    """The items, and all that was made from them in any study."""
    releases: list[int] = field(default_factory=list)
    release_names: list[str] = field(default_factory=list)
    """The same, as they are known in `study`."""
    notes: list[str] = field(default_factory=list)
    """Messages for the researcher, about what could not be erased."""

    @property
    def studies(self) -> list[Study]:
        return list(Study.objects.filter(pk__in=Item.objects.filter(pk__in=self.item_ids).values("study")))

    def block_out(self, value: Any) -> Any:
        """Text, or JSON's values, that belongs to the items."""
        return block_out(value, self.erased)

    def in_a_log(self, value: Any) -> Any:
        """The same for what may only quote them, such as a job's result: what programs read there is left alone."""
        return unpack(self._logged(pack(value)))

    def _logged(self, value: Any) -> Any:
        if isinstance(value, dict):
            # A message's template is ours, and what was searched for is a person's, whatever it looks like.
            by_key: dict[str, Callable[[Any], Any]] = {"$message": str, "q": self.block_out}
            return {key: by_key.get(key, self._logged)(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self._logged(inner) for inner in value]
        return self.block_out(value) if isinstance(value, str) and not _TOKEN.fullmatch(value) else value

    def rewrite(self, rows: QuerySet[Any], *columns: str, log: bool = False) -> None:
        """Block the words out of these columns."""
        clean = self.in_a_log if log else self.block_out
        for pk, *values in list(rows.values_list("pk", *columns)):
            changes = {name: new for name, old in zip(columns, values, strict=True) if (new := clean(old)) != old}
            if changes:
                rows.model._default_manager.filter(pk=pk).update(**changes)

    def rewrite_answers(self, answers: QuerySet[Answer]) -> None:
        """Their spans and their own words. Nothing else in an answer changes."""
        pools = {study.pk: pool_of(study) for study in Study.objects.filter(pk__in=answers.values("study"))}
        for answer in answers.select_related("item"):
            then = answer.item.revisions.filter(number=answer.revision).first() or answer.item
            written = pools[answer.study_id].designs[answer.version].written
            if (values := without_erased(answer.values, then.text, self.erased, written)) != answer.values:
                Answer.objects.filter(pk=answer.pk).update(values=values)


Step = Callable[[Redaction], None]
Relatives = Callable[[Item], Iterable[int]]
_STEPS: list[Step] = []
_RELATIVES: list[Relatives] = []


def shares_words(find: Relatives) -> Relatives:
    """Register which other items, in any study, hold an item's words without being made from it."""
    _RELATIVES.append(find)
    return find


def on_redaction(step: Step) -> Step:
    """Register a feature's own erasing. It runs in the redaction's transaction, once the items have changed."""
    _STEPS.append(step)
    return step


@transaction.atomic
def redact_items(
    *, study: Study, changes: Iterable[tuple[Item, str | None, str | None]], ask_again: bool = False, by: User | None
) -> Redaction:
    """Give each item its new text and context, and erase every word that it has had and has no longer."""
    whole, count = Redaction(study), 0
    for given, text, context in changes:
        lock(item := original_of(given) or given)
        if one := _redact(item, checked_words(item, text, context), ask_again, by):
            whole.erased |= one.erased
            whole.words |= one.words
            whole.replaced |= one.replaced
            whole.item_ids += one.item_ids
            count += 1
    if not count:
        raise UserError("Every word that it has had is still there, so there is nothing to erase.")
    for step in _STEPS:
        step(whole)
    audit.record(by=by, action="items.redacted", study=study, items=count, releases=whole.releases)
    return whole


def _words_in(texts: Iterable[str]) -> set[str]:
    return {piece for text in texts for piece in pieces(text) if any(letter.isalnum() for letter in piece)}


def _redact(item: Item, words: Words, ask_again: bool, by: User | None) -> Redaction | None:
    history = [*map(Words.of, item.revisions.all()), Words.of(item)]
    staying = set(map(search_key, _words_in((words.text, words.context))))
    had = _words_in(text for one in history for text in (one.text, one.context))
    if not (going := {word for word in had if search_key(word) not in staying}):
        return None
    replaced = {one.text: words.text for one in history if one.text != words.text}
    redaction = Redaction(item.study, set(map(word_digest, going)), going, replaced, [item.pk])
    tuples = list(tuples_with(item))
    related = {*copies_of(item.study, [item.pk]), *(pk for find in _RELATIVES for pk in find(item))}
    others = Item.objects.filter(pk__in=related - {item.pk, *(one.pk for one, _ in tuples)})
    # What was sent to experts changes with its original.
    others = others.exclude(batch__method=SECOND_ROUND)
    # A sentence of a document is also the context of the next.
    following = item.study.items.filter(context__in=list(replaced)).exclude(pk=item.pk)
    _change(redaction, item, words._replace(shown=redaction.block_out(words.shown)), ask_again, by)
    for group, place in tuples:
        _change_tuple(redaction, group, place, words.text, ask_again, by)
    for after in list(following):
        _change(redaction, after, Words.of(after)._replace(context=words.text), False, by, only={"context"})
    for copy in others.order_by("pk"):
        text, context = (replaced.get(one) or redaction.block_out(one) for one in (copy.text, copy.context))
        _change(redaction, copy, Words(text, context, redaction.block_out(copy.shown)), False, by)
    return redaction


def _change(
    redaction: Redaction, item: Item, words: Words, ask_again: bool, by: User | None, only: Collection[str] = ()
) -> None:
    reword(item, words, ask_again=ask_again, by=by)
    for one in _in_both_rounds(item):
        redaction.rewrite(one.revisions.all(), *(only or Words._fields))
        if not only:
            redaction.rewrite(Item.objects.filter(pk=one.pk), "ident", "data")
            redaction.rewrite(one.origins.all(), "ident")
        redaction.rewrite(one.origins.all(), "said")
        _finish(redaction, one)


def _change_tuple(redaction: Redaction, group: Item, place: int, text: str, ask_again: bool, by: User | None) -> None:
    """Its other texts belong to other items, and stay as they are."""
    reword(group, Words.of(group).with_member(place, text), ask_again=ask_again, by=by)
    for one in _in_both_rounds(group):
        for then in one.revisions.all():
            blocked = Words.of(then).with_member(place, redaction.block_out(then.shown["texts"][place]))
            one.revisions.filter(pk=then.pk).update(**blocked._asdict())
        redaction.rewrite(one.origins.all(), "said")
        _finish(redaction, one)


def _in_both_rounds(item: Item) -> list[Item]:
    return [item, copy] if (copy := sent_copy(item)) else [item]


def _finish(redaction: Redaction, item: Item) -> None:
    item.revisions.filter(number=item.revision - 1).update(erased=sorted(redaction.erased))
    redaction.rewrite(item.decisions.all(), "note")
    redaction.rewrite_answers(item.answers.all())
    if item.pk not in redaction.item_ids:
        redaction.item_ids.append(item.pk)
