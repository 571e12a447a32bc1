"""Items as a phone gets them. Nothing else about an item may leave the server (rule 7)."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import orjson

from annotation.answering.voices import voice_ids
from annotation.database import in_chunks
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.ranking.limits import barriers_of, offered

_READ_AT_ONCE = 200
_READ = ("study", "text", "context", "shown", "revision", "script", "obscene")
_SHOWN = ("source", "lang", "source_lang", "texts")


def for_phone(study: Study, items: Iterable[Item]) -> list[dict[str, Any]]:
    packed: list[dict[str, Any]] = []
    items = list(items)
    for item in items:
        fields = {"context": item.context, "revision": item.revision} | {name: item.shown.get(name) for name in _SHOWN}
        packed.append({"id": item.pk, "text": item.text} | {name: value for name, value in fields.items() if value})
    voices = voice_ids(study, (text for item in packed for text in item.get("texts") or [item["text"]]))
    asked_about = cache(lambda: offered(study))
    for item, one in zip(items, packed, strict=True):
        if recorded := {text: voices[text] for text in one.get("texts") or [one["text"]] if text in voices}:
            one["voices"] = recorded
        met = barriers_of(item, voiced=len(recorded) == len(set(one.get("texts") or [item.text])))
        if barriers := [name for name in met if name in asked_about()]:
            one["has"] = barriers
    return packed


def pack_items(study: Study, item_ids: Sequence[int]) -> list[dict[str, Any]]:
    """The items with these ids, in that order, as a phone may see them."""
    found: dict[int, Item] = {}
    for chunk in in_chunks(list(item_ids)):
        found |= {item.pk: item for item in Item.objects.filter(pk__in=chunk, retired=False).only(*_READ)}
    return for_phone(study, (found[pk] for pk in item_ids if pk in found and found[pk].study_id == study.pk))


def mark_of(item: dict[str, Any]) -> str:
    """Differs between two forms of one packed item. The client's `markOf` makes the same."""
    return " ".join([str(item.get("revision", 0)), *sorted(item.get("voices", {}).values())])


@dataclass
class Parcel:
    """The items of one reply, which holds as many as the phone says that its link can bear, and at least one."""

    room: float = math.inf
    items: dict[int, dict[str, Any]] = field(default_factory=dict)
    gone: list[int] = field(default_factory=list)
    """Those that the phone must forget: retired, erased, or never dealt to it."""

    def add(self, item: dict[str, Any]) -> bool:
        if item["id"] not in self.items:
            self.room -= len(orjson.dumps(item))
        if self.room >= 0 or not self.items:
            self.items[item["id"]] = item
        return item["id"] in self.items

    def fill(self, study: Study, item_ids: Sequence[int]) -> bool:
        """Returns whether there was room for all."""
        for chunk in in_chunks(list(item_ids), _READ_AT_ONCE):
            packed = pack_items(study, chunk)
            self.gone += sorted(set(chunk) - {item["id"] for item in packed})
            if not all(map(self.add, packed)):
                return False
        return True
