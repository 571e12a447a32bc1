"""Gold answers that were set by hand: what explains each, and whose answers came before it."""

from collections.abc import Collection

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from annotation.design.pooling import Asked
from annotation.models.gold import GoldNote
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.records.pooling import pool_of

IS_GOLD = Q(gold__gt="")
PLANTED = IS_GOLD & ~Q(Exists(GoldNote.objects.filter(item=OuterRef("pk"), after__gt=0)))
"""Gold before anyone answered it. What became gold later is a text of the study like any other."""


def outdated_gold(study: Study) -> list[str]:
    """Gold answers that nobody can give, since they pick an option that a version has removed."""
    first = pool_of(study).first if study.version > 1 else None
    if not (first and first.kind.has_options):
        return []
    if not (removed := set(first.values) - set(first.forms[max(first.versions)].values.values())):
        return []
    votes = study.items.filter(IS_GOLD).values_list("gold", flat=True).distinct()
    return [vote for vote in votes if removed.intersection(first.kind.picks(vote))]


def notes_on(first: Asked, items: QuerySet[Item]) -> dict[int, GoldNote]:
    """By item, the notes that are about the gold answer that it has today."""
    notes = GoldNote.objects.filter(item__in=items.filter(IS_GOLD)).select_related("item")
    return {
        note.item_id: note
        for note in notes.only("version", "value", "explanation", "after", "settled", "item__gold")
        if first.carried(note.value, note.version) == note.item.gold
    }


def store_gold(*, first: Asked, items: QuerySet[Item], vote: str, explanation: str | None) -> int:
    """Returns how many changed. With no `explanation`, one that explains this same answer stays."""
    kept, notes, changed = notes_on(first, items), [], 0
    for pk, gold, decision, last in items.values_list("pk", "gold", "decision").annotate(Max("answers")):
        was = kept.get(pk) or GoldNote()
        same = gold == vote
        settled = was.settled if same else decision == vote
        note = GoldNote(item_id=pk, version=max(first.versions), value=vote, settled=settled)
        # Mending an item's gold does not make it any younger.
        note.after = was.after if same or (gold and not settled) else last or 0
        note.explanation = (was.explanation if same else "") if explanation is None else explanation
        changed += not same or bool(vote and note.explanation != was.explanation)
        if vote and (note.after or note.explanation or note.settled):
            notes.append(note)
    GoldNote.objects.filter(item__in=items).delete()
    GoldNote.objects.bulk_create(notes)
    items.update(gold=vote)
    return changed


def follow_decisions(first: Asked, item_ids: Collection[int]) -> None:
    """Gold that was a decision goes when that decision does."""
    items = Item.objects.filter(pk__in=item_ids, gold_note__settled=True)
    notes = notes_on(first, items)
    gone = [
        pk for pk, gold, decision in items.values_list("pk", "gold", "decision") if pk in notes and gold != decision
    ]
    if gone:
        store_gold(first=first, items=Item.objects.filter(pk__in=gone), vote="", explanation=None)
