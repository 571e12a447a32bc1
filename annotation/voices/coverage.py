"""Which items can be heard. One recording serves every item with its words, and a tuple needs one for each text."""

from collections.abc import Sequence

from annotation.database import in_chunks
from annotation.models.studies import Study
from annotation.models.voiced import VoicedItem
from mtbias.text.keys import search_key, text_digest


def spoken(text: str, texts: Sequence[str] | None) -> Sequence[str]:
    """What a phone says for an item with this `text` and these `shown["texts"]`."""
    return texts or [text]


def recorded_keys(study: Study) -> set[str]:
    return set(study.voices.values_list("key", flat=True))


def refresh_voiced(*, study: Study, text: str | None = None) -> None:
    """Bring the marks up to date: of every item, or only of those in which `text` occurs."""
    items = study.items.all() if text is None else study.items.filter(search__contains=search_key(text))
    keys, heard, silent = recorded_keys(study), [], []
    for pk, own, texts, marked in items.values_list("pk", "text", "shown__texts", "voiced"):
        complete = all(text_digest(one) in keys for one in spoken(own, texts))
        if complete and not marked:
            heard.append(pk)
        elif marked and not complete:
            silent.append(pk)
    for chunk in in_chunks(heard):
        VoicedItem.objects.bulk_create([VoicedItem(item_id=pk) for pk in chunk], ignore_conflicts=True)
    for chunk in in_chunks(silent):
        VoicedItem.objects.filter(item__in=chunk).delete()
