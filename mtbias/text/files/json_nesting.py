"""Reaching a text that lies deep in a record. A nested field is a column named by its path, as `data.text` is."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

from mtbias.text.files.names import TEXT_NAMES, column_key

Fields = dict[str, Any]
Path = tuple[str, ...]
Shape = Callable[[Fields], Sequence[Fields]]
"""The rows that a record gives."""


def find_shape(sample: Sequence[Fields], expect: Collection[str]) -> Shape | None:
    """None if the records are best left as they are. `expect` holds names that the caller will ask for."""
    worded: Counter[Path] = Counter()
    for record in sample:
        for path, value in _leaves(record, ()):
            worded[path] += len(value) if isinstance(value, str) and " " in value.strip() else 0
    at_top = {column_key(key) for record in sample for key in record}
    asked = {column_key(name) for name in expect} - at_top - {"text"}
    named = [path for path in worded if asked & {column_key(".".join(path)), column_key(path[-1])}]
    if not named and any(column_key(key) in TEXT_NAMES and isinstance(r[key], str) for r in sample for key in r):
        return None
    # Label Studio, Hugging Face's API and others keep the text one level down.
    near = [path for path in worded if any(isinstance(_flattened(r).get(".".join(path)), str) for r in sample[:10])]
    usual = [path for path in worded if column_key(path[-1]) in TEXT_NAMES]
    if not named and (set(usual) & set(near) or (not usual and any(worded[path] for path in near))):
        return lambda record: [_flattened(record)]
    paths = named or usual or [path for path in worded if worded[path]]
    return partial(_along, max(paths, key=worded.__getitem__)[:-1] if paths else ())


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*path, key))
    elif _holds_objects(value):
        for inner in value[:20]:
            yield from _leaves(inner, path)
    elif path:
        yield path, value


def _along(path: Path, record: Fields) -> list[Fields]:
    """A row for each object in a list on the way to the text, with the fields that stand around it."""
    if not path or path[0] not in record:
        return [_flattened(record)]
    inner, around = record[path[0]], _flattened({key: one for key, one in record.items() if key != path[0]})
    objects = inner if _holds_objects(inner) else [inner] if isinstance(inner, dict) else []
    rows = [row for one in objects for row in _along(path[1:], one)]
    return [around | {f"{path[0]}.{key}": value for key, value in row.items()} for row in rows] or [around]


def _flattened(record: Fields) -> Fields:
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update({f"{key}.{inner}": entry for inner, entry in value.items()})
        else:
            flat[key] = value
    return flat


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) for entry in value)
