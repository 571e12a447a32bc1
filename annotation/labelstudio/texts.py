"""Which item a task is, whoever made its project."""

from collections.abc import Sequence
from contextlib import suppress

from annotation.items.adding import NewItem
from annotation.labelstudio.shapes import Task
from mtbias.text.files.names import ID_NAMES, TEXT_NAMES, column_key

_ID_NAMES = (*ID_NAMES, column_key("external_id"))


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
    item.data = (task.meta.model_extra or {}) | rest
    return item.key(), item
