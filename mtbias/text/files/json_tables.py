"""JSON and JSONL as a table: a record is a row, and a key is a column."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any

import orjson

from mtbias.messages import Message
from mtbias.text.files import facebook, limits, youtube
from mtbias.text.files.encodings import UNREADABLE, Encoding, is_unreadable, open_text, text_lines
from mtbias.text.files.json_documents import DECODER, TOO_DEEP, document_records
from mtbias.text.files.json_nesting import find_shape
from mtbias.text.files.names import TEXT_NAMES, column_key
from mtbias.text.files.source import Source
from mtbias.text.files.table import Row, Table

# A row's number, its keys and values, and why it could not be read.
Record = tuple[int, dict[str, Any], str | None]

_LINES_SUFFIXES = {".jsonl", ".ndjson", ".jsonlines"}
_OPENING = re.compile(r'\s*(\[\s*)*(\{\s*"[^"]*"\s*:|\[\s*"[^"]*"\s*[,\]])')
_LONG_NUMBER = re.compile(r"\d{19}")


def open_json(source: Source, encoding: Encoding, expect: Collection[str] = ()) -> Table | None:
    """None if the file is not JSON."""
    with open_text(source, encoding) as stream:
        start = stream.read(64 * 1024)
    named = source.suffix == ".json" or source.suffix in _LINES_SUFFIXES
    if not (_OPENING.match(start) or (named and re.search(r'^\s*[\[{"]', start, re.MULTILINE))):
        return None
    by_line = _has_a_record_on_each_line(start, source.suffix)

    def records() -> Iterator[Record]:
        return _line_records(source, encoding) if by_line else _document_records(source, encoding)

    table = records_table(source, "jsonl" if by_line else "json", records, expect)
    table.encoding = encoding.name
    return table


def records_table(
    source: Source, format: str, records: Callable[[], Iterator[Record]], expect: Collection[str] = ()
) -> Table:
    """Read the records once to learn every key, since the last record may bring a new one."""
    shape = find_shape([record for _, record, _ in islice(records(), 100)], expect)

    def shaped() -> Iterator[Record]:
        if shape is None:
            return records()
        return ((number, row, problem) for number, record, problem in records() for row in shape(record))

    places: dict[str, int] = {}
    columns: dict[str, int] = {}
    count, first_problem = 0, None
    for count, (number, record, problem) in enumerate(shaped(), 1):
        first_problem = first_problem or (problem and Message("row {n:,}: {cause}.", n=number, cause=problem))
        keys = record.keys()
        if not keys <= places.keys():
            _add_columns(list(keys), places, columns)
        if len(columns) > limits.COLUMNS or count > source.most_rows:
            raise source.error(
                Message("it has more than {n:,} keys or {m:,} records, the limits.", n=limits.COLUMNS, m=limits.ROWS)
            )
    if not columns:
        raise source.error(first_problem or Message("it holds no records."))

    def read() -> Iterator[Row]:
        for number, record, problem in shaped():
            cells: list[Any] = [None] * len(columns)
            for key, value in record.items():
                cells[places[key]] = value
            if problem or cells.count(None) + cells.count("") < len(cells):
                yield Row(number, cells, problem)

    return Table(source.name, format, [name.strip() for name in columns], read, count, warnings=source.warnings)


def _add_columns(keys: list[str], places: dict[str, int], columns: dict[str, int]) -> None:
    """Keys that differ only in case share a column, unless one record has both."""
    for key in keys:
        if key not in places:
            taken = {places.get(other) for other in keys}
            alike = (at for name, at in columns.items() if at not in taken and column_key(name) == column_key(key))
            places[key] = next(alike, len(columns))
            if places[key] == len(columns):
                columns[key] = len(columns)
        if len(columns) > limits.COLUMNS:
            return


def _has_a_record_on_each_line(start: str, suffix: str) -> bool:
    lines = [line.strip() for line in re.split(r"[\r\n]", start) if line.strip()][:20]
    whole = sum(_parse_line(line)[1] is None and not line.endswith(",") for line in lines)
    if len(lines) > 1 and whole >= len(lines) / 2 and not re.fullmatch(r"[\[{\s]+", lines[0]):
        return True
    return suffix in _LINES_SUFFIXES and lines[0].startswith("{") and lines[0] != "{"


def _line_records(source: Source, encoding: Encoding) -> Iterator[Record]:
    for number, line in enumerate(text_lines(source, encoding), 1):
        value, problem = _parse_line(line)
        if problem is None:
            if isinstance(value, dict) and youtube.MARKERS.isdisjoint(value):
                yield number, value, None
            else:
                yield from _records_in(number, value)
        elif line.strip() and not line.lstrip().startswith(("//", "#")):
            yield number, {}, problem


def _parse_line(line: str) -> tuple[Any, str | None]:
    try:
        value = orjson.loads(line)
        # orjson turns an integer beyond 64 bits into a float, and so would spoil a long id.
        inexact = isinstance(value, dict) and float in map(type, value.values()) and _LONG_NUMBER.search(line)
        if not inexact and line.count("[") + line.count("{") <= limits.NESTING:
            return value, None
    except orjson.JSONDecodeError:
        pass
    try:
        value = DECODER.decode(line.strip().strip("\ufeff,"))
    except RecursionError:
        return None, TOO_DEEP
    except ValueError as error:
        return None, Message(
            "it is not valid JSON ({cause})", cause=getattr(error, "msg", "a number is far too long").lower()
        )
    return value, _flaw(value)


def _document_records(source: Source, encoding: Encoding) -> Iterator[Record]:
    number, names = 0, None
    with open_text(source, encoding) as stream:
        for value in document_records(source, stream):
            if problem := _flaw(value):
                number += 1
                yield number, {}, problem
                continue
            # A list of lists, the first of them a header, is how a spreadsheet's API gives its rows.
            if isinstance(value, list) and value and not isinstance(value[0], dict):
                if number == 0 and any(column_key(str(name)) in TEXT_NAMES for name in value):
                    number, names = 1, [str(name) for name in value]
                    continue
                value = dict(zip(names or (f"column {n}" for n in range(1, len(value) + 1)), value, strict=False))
            if isinstance(value, dict) and (posted := facebook.text_in(value)):
                source.warn(facebook.NOTE)
                value = posted
            for _, record, problem in _records_in(0, value):
                number += 1
                yield number, record, problem


def _records_in(number: int, value: Any) -> Iterator[Record]:
    if isinstance(value, dict):
        comments = None if youtube.MARKERS.isdisjoint(value) else youtube.comments_in(value)
        yield from ((number, record, None) for record in ([value] if comments is None else comments))
    elif isinstance(value, str):
        yield number, {"text": value}, None
    elif isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
        for entry in value:
            yield from _records_in(number, entry)
    elif value is not None:
        yield number, {}, Message("it is neither an object nor a text")


def _flaw(value: Any, depth: int = 0) -> str | None:
    if isinstance(value, str):
        return UNREADABLE if is_unreadable(value) else None
    if not isinstance(value, list | dict):
        return None
    if depth >= limits.NESTING:
        return TOO_DEEP
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return next(filter(None, (_flaw(part, depth + 1) for part in parts)), None)
