"""The records in a JSON document, streamed one at a time wherever they form a list."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.listing import rows_listed
from mtbias.text.files.names import TEXT_NAMES, column_key
from mtbias.text.files.source import Source

TOO_DEEP = Message("it is nested more deeply than the limit of {n} levels", n=limits.NESTING)
# A line break typed straight into a string is wrong JSON, but can mean only one thing.
DECODER = json.JSONDecoder(strict=False)

_LIST_NAMES = {"comments", "data", "examples", "items", "records", "results", "rows", "sentences", "tasks", "texts"}
_SPACE = re.compile(r"(?:[\s\ufeff]+|//.*\n|```\w*)*+")  # With comments, and the fence of text copied from a chat.
_VALUE_CHARACTERS = 256 * limits.MIB


def document_records(source: Source, stream: IO[str]) -> Iterator[Any]:
    """Several documents may follow one another, as when pages from an API are saved to one file."""
    cursor = _Cursor(source, stream)
    while start := cursor.peek():
        if start == "[":
            yield from cursor.elements()
        elif start == "{":
            yield from _object_records(source, cursor)
        else:
            raise cursor.error(Message("expected a list or an object"))
        cursor.skip(",")


def _object_records(source: Source, cursor: "_Cursor") -> Iterator[Any]:
    members: dict[str, Any] = {}
    streamed = False
    for key in cursor.names():
        # A list of objects under a usual name is streamed. Anything else may be one column of several.
        usual = column_key(key) in _LIST_NAMES or (key == "messages" and "participants" in members)
        if usual and not streamed and cursor.opens_list_of_objects():
            streamed = True
            for record in cursor.elements():
                yield (
                    {"extractor": "", "id": members.get("id"), "comments": [record]} if "formats" in members else record
                )
        else:
            members[key] = cursor.value()
    if "extractor" in members and not streamed:
        raise source.error(Message("yt-dlp saved no comments for this video. Run it again with --write-comments."))
    if not streamed:
        yield from _reshaped(source, members)
    elif others := [f'"{key}"' for key, value in members.items() if key in _LIST_NAMES and _is_list_of_objects(value)]:
        source.warn(Message("Only its first list of records was read, and not {names}.", names=rows_listed(others)))


def _reshaped(source: Source, members: dict[str, Any]) -> Iterator[Any]:
    """The other shapes in which people and pandas write a table as one object."""
    values = list(members.values())
    lists = {key: value for key, value in members.items() if isinstance(value, list) and value}
    has_text = any(column_key(key) in TEXT_NAMES for key in members)
    if "error" in members and not has_text:
        raise source.error(Message("it holds an error message from an API, not data. Download it again."))
    if {"columns", "data"} <= set(lists) and all(isinstance(row, list) for row in lists["data"]):
        yield from (dict(zip(map(str, lists["columns"]), row, strict=False)) for row in lists["data"])
    elif any(column_key(key) in TEXT_NAMES and isinstance(value, str) for key, value in members.items()):
        yield members
    elif len(lists) == 1:
        yield from next(iter(lists.values()))
    elif lists:
        if len(set(map(len, lists.values()))) > 1 or not has_text:
            names = ", ".join(f'"{key}"' for key in list(lists)[:10])
            raise source.error(
                Message(
                    "it holds several lists ({names}). Save the one with the items as a file of its own.", names=names
                )
            )
        yield from (dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True))
    elif values and all(isinstance(value, dict) for value in values):
        yield from _from_objects(members, has_text)
    elif wrapped := [value for key, value in members.items() if key in _LIST_NAMES and isinstance(value, dict)]:
        yield from _reshaped(source, wrapped[0])
    elif all(isinstance(value, str) for value in values):
        yield from ({"id": key, "text": text} for key, text in members.items())
    elif not any(value == [] for value in values):
        yield members


def _from_objects(members: dict[str, dict[str, Any]], has_text: bool) -> Iterator[Any]:
    """Groups of records, pandas' columns, or records by their ids."""
    (name, first), *others = members.items()
    if not others and len(first) > 1 and all(map(_is_list_of_objects, first.values())):
        for group, records in first.items():
            yield from ({name: group} | {f"{name}.{key}": value for key, value in one.items()} for one in records)
    elif has_text or all(key.isdigit() for key in first):
        yield from ({name: column.get(index) for name, column in members.items()} for index in first)
    else:
        yield from ({"id": key, **record} for key, record in members.items())


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


class _Cursor:
    """A place in a stream of JSON, holding only the text that has not been read yet."""

    def __init__(self, source: Source, stream: IO[str]) -> None:
        self._source, self._stream = source, stream
        self._text, self._at, self._lines_before = "", 0, 0

    def error(self, cause: str, at: int | None = None) -> Exception:
        line = self._lines_before + self._text.count("\n", 0, self._at if at is None else at) + 1
        return self._source.error(Message("line {n:,} is not valid JSON: {cause}.", n=line, cause=cause))

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._more():
                return self._text[self._at : self._at + 1]

    def skip(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def opens_list_of_objects(self) -> bool:
        if self.peek() == "[" and len(self._text) - self._at < 1000:
            self._more()
        return re.match(r"\[\s*\{", self._text[self._at : self._at + 1000]) is not None

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 16
                if cut_short and self._more():
                    continue
                raise self.error(error.msg.removesuffix(" at").lower(), error.pos) from None
            except RecursionError:
                raise self._source.error(Message("{cause}.", cause=TOO_DEEP)) from None
            except ValueError:
                raise self.error(Message("a number is far too long")) from None
            # A number at the very end may go on in the text that is still to come.
            if end < len(self._text) - 2 or not self._more():
                self._at = end
                return value

    def elements(self) -> Iterator[Any]:
        for _ in self._entries("[", "]"):
            yield self.value()

    def names(self) -> Iterator[str]:
        """The caller reads each key's value before asking for the next."""
        for _ in self._entries("{", "}"):
            if self.peek() != '"':
                raise self.error(Message("expected a name in double quotes"))
            key = self.value()
            if not self.skip(":"):
                raise self.error(Message('expected ":"'))
            yield key

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self.skip(opening)
        while not self.skip(closing):
            if not self.peek():
                raise self.error(Message("the file ends too soon, so it may have been cut short"))
            yield
            if not self.skip(",") and self.peek() not in (closing, ""):
                raise self.error(Message('expected "," or "{mark}"', mark=closing))

    def _more(self) -> bool:
        unread = len(self._text) - self._at
        if unread > _VALUE_CHARACTERS:
            raise self._source.error(
                Message("one value in it is too large to read. Save it as JSONL, a record on each line.")
            )
        # Doubling keeps the repeated attempts at one large value linear in all.
        if not (more := self._stream.read(max(limits.MIB, unread))):
            return False
        self._lines_before += self._text.count("\n", 0, self._at)
        self._text, self._at = self._text[self._at :] + more, 0
        return True
