"""What a researcher can do to one item or to many. Pages, the API and commands all come here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import regex
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Coalesce, Greatest, Least

from annotation import audit
from annotation.database import in_chunks
from annotation.items import retiring
from annotation.items.editing import edit_item
from annotation.items.redacting import redact_items
from annotation.mending.purging import purge_soon
from annotation.models.accounts import User
from annotation.models.items import Item, Origin
from annotation.models.studies import Study
from annotation.quality.gold import make_gold
from annotation.records.counting import recount
from annotation.records.news import items_changed
from annotation.records.withdrawal import copies_of
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.keys import latin_digits, search_key

GAP = "[…]"
MOST_MORE, MOST_REWORDED = 100, 2000
Change = tuple[Item, str | None, str | None]


@dataclass
class Mended:
    changed: int
    summary: str
    releases: list[int] = field(default_factory=list)
    """The numbers of those that were recalled."""
    warnings: list[str] = field(default_factory=list)
    erased: bool = False

    def as_json(self) -> dict[str, Any]:
        return {"changed": self.changed, "summary": self.summary, "releases": self.releases, "warnings": self.warnings}


def finish(study: Study, mended: Mended) -> Mended:
    """Call it once the change is committed: only then can the database be made to forget what was erased."""
    return replace(mended, warnings=[*mended.warnings, *purge_soon(study)]) if mended.erased else mended


def find_item(study: Study, ident: str) -> Item:
    """By the user's own id, or by Uthan's number after a #."""
    found = list(study.items.filter(origins__ident__in={ident, latin_digits(ident)}).distinct().order_by("pk")[:5])
    if not found and regex.fullmatch(r"#[0-9]{1,18}", ident):
        found = list(study.items.filter(pk=ident[1:]))
    if not found:
        raise UserError(f'The study has no item with the id "{ident}".')
    if len(found) > 1:
        choices = "; ".join(f"#{item.pk} {item.text[:30]!r}" for item in found)
        raise UserError(f'Several items have the id "{ident}". Give one of these numbers in its place: {choices}.')
    return found[0]


def replacing(study: Study, item_ids: Sequence[int], words: Sequence[str], by_words: str) -> list[Change]:
    """The change to each of these items that has any of `words`. Part of a longer word is left alone."""
    wanted = sorted({one.strip() for one in words} - {""}, key=len, reverse=True)
    if not wanted:
        raise UserError("Say which words to look for.")
    pattern = regex.compile(r"(?<![\p{L}\p{M}\p{N}])\L<words>(?![\p{L}\p{M}\p{N}])", words=wanted)
    changes: list[Change] = []
    for item in _items(study, item_ids):
        text, context = (pattern.sub(lambda _: by_words, one) for one in (item.text, item.context))
        if (text, context) != (item.text, item.context) and "members" not in item.data:
            changes.append((item, text, context))
    if not changes:
        raise UserError("None of these items has those words. Each is looked for whole, as you typed it.")
    if len(changes) > MOST_REWORDED:
        raise UserError("That would change more than {n:,} items at once. Narrow the filter.", n=MOST_REWORDED)
    return changes


def _items(study: Study, item_ids: Sequence[int]) -> Iterator[Item]:
    for chunk in in_chunks(item_ids):
        yield from study.items.filter(pk__in=chunk).order_by("pk")


@transaction.atomic
def edit(*, changes: Sequence[Change], ask_again: bool, by: User | None) -> Mended:
    count = sum(
        edit_item(item=one, text=text, context=context, ask_again=ask_again, by=by) for one, text, context in changes
    )
    return Mended(count, Message("Edited {n:,} item(s).", n=count))


def redact(*, study: Study, changes: Sequence[Change], ask_again: bool, by: User | None) -> Mended:
    redaction = redact_items(study=study, changes=changes, ask_again=ask_again, by=by)
    said = Message("Redacted {n:,} item(s). Phones drop the old words at their next sync.", n=len(changes))
    warnings = list(redaction.notes)
    if redaction.releases:
        numbers = ", ".join(redaction.release_names)
        warnings.insert(0, Message("These releases held them, and are recalled: {numbers}.", numbers=numbers))
    if elsewhere := _still_in(study, redaction.words):
        warnings.append(Message("Other items also have these erased words: {words}.", words=", ".join(elsewhere)))
    return Mended(len(changes), said, redaction.releases, warnings, erased=True)


def _still_in(study: Study, words: set[str]) -> list[str]:
    longest = sorted((word for word in words if len(word) > 2), key=lambda word: (-len(word), word))[:10]
    return [word for word in longest if study.items.filter(search__contains=search_key(word)).exists()]


def retire(*, study: Study, item_ids: Sequence[int], by: User | None) -> Mended:
    """What was made from them follows."""
    count = retiring.retire(study=study, item_ids=item_ids, by=by)
    for other, ids in _by_study(copies_of(study, item_ids)):
        retiring.retire(study=other, item_ids=ids, by=by)
    return Mended(count, Message("Retired {n:,} item(s). Their answers are kept.", n=count))


def restore(*, study: Study, item_ids: Sequence[int], by: User | None) -> Mended:
    """What was made from them comes back once all that it was made from has."""
    retired = set(study.items.filter(retired=True).values_list("pk", flat=True))
    wanted = retired.intersection(item_ids)
    taken_out = Item.objects.filter(retired=True, batch__taken_out=True).exclude(study=study)
    wanted |= set(copies_of(study, wanted)).difference(taken_out.values_list("pk", flat=True))
    wanted -= set(copies_of(study, retired - wanted))
    for other, ids in _by_study(sorted(wanted)):
        retiring.restore(study=other, item_ids=ids, by=by)
        for chunk in in_chunks(ids):
            Origin.objects.filter(item__in=chunk, taken_out=True).update(taken_out=False)
    count, waiting = len(wanted.intersection(item_ids)), len((retired - wanted).intersection(item_ids))
    held_back = Message("{n:,} stay retired, with the texts that they were made from.", n=waiting)
    return Mended(count, Message("Restored {n:,} item(s).", n=count), warnings=[held_back] if waiting else [])


def _by_study(item_ids: Sequence[int]) -> list[tuple[Study, list[int]]]:
    found = defaultdict(list)
    for chunk in in_chunks(item_ids):
        for pk, study in Item.objects.filter(pk__in=chunk).values_list("pk", "study"):
            found[study].append(pk)
    return [(study, found[study.pk]) for study in Study.objects.filter(pk__in=found).order_by("pk")]


def set_gold(
    *, study: Study, item_ids: Sequence[int], value: str, by: User | None, explanation: str | None = None
) -> Mended:
    count = make_gold(study=study, item_ids=item_ids, value=value, explanation=explanation, by=by)
    return Mended(count, Message("Changed the gold answer of {n:,} item(s).", n=count))


def ask_more(*, study: Study, item_ids: Sequence[int], people: int, by: User | None) -> Mended:
    """So many more than have answered, or were to. With 0, the items go back to the study's own goal."""
    if not 0 <= people <= MOST_MORE:
        raise UserError("Ask from 0 to {n} more people.", n=MOST_MORE)
    goal = Least(Greatest(Coalesce("wanted", study.labels_per_item), F("people")) + people, 32_000) if people else None
    count = 0
    for chunk in in_chunks(item_ids, 500):
        with transaction.atomic():
            # An item whose goal is 0 is never served, such as a text that is only compared in tuples.
            served = study.items.filter(pk__in=chunk, retired=False).exclude(wanted=0)
            ids = list(served.values_list("pk", flat=True))
            count += served.update(wanted=goal)
            recount(study=study, item_ids=ids)
    if count:
        items_changed(study)
        audit.record(by=by, action="items.goal_changed", study=study, items=count, people=people)
    return Mended(count, Message("Changed the goal of {n:,} item(s).", n=count))
