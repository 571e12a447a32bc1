"""Items as a phone gets them. Nothing else about an item may leave the server (rule 7)."""

from collections.abc import Iterable, Sequence
from typing import Any

from annotation.answering.voices import voice_ids
from annotation.database import in_chunks
from annotation.models.items import Item
from annotation.models.studies import Study

_SHOWN = ("source", "lang", "source_lang", "texts")


def for_phone(study: Study, items: Iterable[Item]) -> list[dict[str, Any]]:
    packed: list[dict[str, Any]] = []
    for item in items:
        fields = {"context": item.context} | {name: item.shown.get(name) for name in _SHOWN}
        packed.append({"id": item.pk, "text": item.text} | {name: value for name, value in fields.items() if value})
    voices = voice_ids(study, (text for item in packed for text in item.get("texts") or [item["text"]]))
    for one in packed:
        if recorded := {text: voices[text] for text in one.get("texts") or [one["text"]] if text in voices}:
            one["voices"] = recorded
    return packed


def pack_items(study: Study, item_ids: Sequence[int]) -> list[dict[str, Any]]:
    """The items with these ids, in that order, as a phone may see them."""
    found: dict[int, Item] = {}
    for chunk in in_chunks(list(item_ids)):
        found |= {item.pk: item for item in Item.objects.filter(pk__in=chunk).only("study", "text", "context", "shown")}
    return for_phone(study, (found[pk] for pk in item_ids if pk in found and found[pk].study_id == study.pk))
