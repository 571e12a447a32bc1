"""Which item a task is, whoever made its project."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from annotation.items.adding import NewItem
from annotation.items.editing import Words
from annotation.labelstudio.shapes import Task
from annotation.models.items import Item
from annotation.models.revisions import Revision
from annotation.models.studies import Study
from mtbias.text.files.names import ID_NAMES, TEXT_NAMES, column_key

_ID_NAMES = (*ID_NAMES, column_key("external_id"))
_ORIGINAL_NAMES = tuple(map(column_key, ("original", "src", "source_text", "source_sentence", "original_text")))
# Unless the config shows it, a field named "source" says where a text came from.
_SHOWN_ORIGINAL_NAMES = (*_ORIGINAL_NAMES, *map(column_key, ("source", "english", "en", "input")))
_ADDRESS = re.compile(r"(/data/(upload|local-files)/|(s3|gs|azure-blob)://).+|https?://\S+\.\w{2,4}(\?\S*)?", re.I)


def text_field(task: Task, shown_fields: Sequence[str] = ()) -> str | None:
    """The field that the config shows, or is named like text, or that the annotations point at, or the only one."""
    written = [name for name, value in task.data.items() if isinstance(value, str)]
    pointed = []
    for annotation in task.annotations:
        with suppress(KeyError, TypeError):
            pointed += [result["to_name"] for result in annotation.result]
    usual = [name for usual in TEXT_NAMES for name in written if column_key(name) == usual]
    named = ["text"] if task.meta.uthan else [*shown_fields, *usual, *pointed, *(written if len(written) == 1 else ())]
    return next((name for name in named if name in written), None)


def is_address(text: str) -> bool:
    """Of a file that Label Studio fetches when it shows the task."""
    return bool(_ADDRESS.fullmatch(text.strip()))


def item_of(task: Task, shown_fields: Sequence[str] = ()) -> tuple[str, NewItem] | None:
    """The item's key, and what it would be if new. None if the task has no text."""
    field, stamp = text_field(task, shown_fields), task.meta.uthan
    if field is None:
        return None
    rest = {name: value for name, value in task.data.items() if name != field}
    context = rest.pop("context") if isinstance(rest.get("context"), str) else ""
    if stamp:
        return stamp.key, NewItem(task.data[field], stamp.id, context=context, shown=stamp.shown)
    ident = next((rest.pop(name) for name in list(rest) if column_key(name) in _ID_NAMES), None)
    item = NewItem(task.data[field], str(ident or task.id or ""), context=context)
    # What was shown beside the text is part of what was judged, so two tasks that differ in it are two items.
    beside = _shown_beside(rest, shown_fields)
    original = next((name for name in beside if column_key(name) in _SHOWN_ORIGINAL_NAMES), None)
    item.shown = {"source": rest[original]} if original else None
    item.context = "\n".join(filter(None, [context, *(rest[name] for name in beside if name != original)]))
    item.data = (task.meta.model_extra or {}) | {name: value for name, value in rest.items() if name not in beside}
    return item.key(), item


def _shown_beside(data: dict[str, Any], shown_fields: Sequence[str]) -> list[str]:
    named = shown_fields or [name for name in data if column_key(name) in _ORIGINAL_NAMES]
    return [name for name in dict.fromkeys(named) if isinstance(data.get(name), str) and data[name].strip()]


def before_edits(study: Study) -> dict[str, Item]:
    """By the key that it had then, each edited item as Label Studio still has it. Never save one."""
    earlier = {}
    for then in Revision.objects.filter(item__study=study).select_related("item").order_by("pk"):
        item, words = then.item, Words.of(then)
        item.text, item.context, item.shown = words
        item.key, item.revision = words.key, then.number
        earlier[words.key] = item
    return earlier


def imported_bare(study: Study, task: Task, shown_fields: Sequence[str]) -> Item | None:
    """The task's item, if it came with what is shown beside its text as extra data: by release 1.0.0, or no config."""
    field = None if task.meta.uthan else text_field(task, shown_fields)
    beside = [name for name in _shown_beside(task.data, shown_fields) if name not in (field, "context")]
    if not (field and beside):
        return None
    context = task.data["context"] if isinstance(task.data.get("context"), str) else ""
    item = study.items.filter(key=NewItem(task.data[field], context=context).key()).first()
    return item if item and all(item.data.get(name) == task.data[name] for name in beside) else None
