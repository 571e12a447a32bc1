"""What the XML of a worksheet says about its rows and cells."""

import re
from array import array
from collections.abc import Callable, Iterator
from typing import IO

from mtbias.text.files import limits
from mtbias.text.files.table import Row

Attributes = dict[str, str]

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Cells:
    """Collects the rows of a sheet, or the entries of the table of strings, which are written alike."""

    def __init__(self, value: Callable[[str, str, str], str]) -> None:
        self.strings: list[str] = []
        self._value = value
        self._rows: list[Row] = []
        self._row = Row(0, [])
        self._cell: Attributes = {}
        self._text = ""
        self._reading = self._phonetic = self._formula = False

    def take(self) -> list[Row]:
        rows, self._rows = self._rows, []
        return rows

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = tag.rpartition(":")[2]
        if tag in ("v", "t"):
            self._reading = not self._phonetic
        elif tag in ("c", "si"):
            self._cell, self._text, self._formula = attributes, "", False
        elif tag == "row":
            self._row = Row(int(attributes.get("r", self._row.number + 1)), [])
        elif tag == "f":
            self._reading = self._formula = True
        elif tag == "rPh":
            self._phonetic = True

    def text(self, text: str) -> None:
        if self._reading and len(self._text) <= limits.CELL_CHARACTERS:
            self._text += text

    def end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        self._reading = False
        if tag == "c" and self._text:
            self._place(self._content())
        elif tag == "si":
            self.strings.append(_unescaped(self._text))
        elif tag == "row":
            self._rows.append(self._row)
        elif tag == "f":
            self._text += "\0"  # Between a formula and its result; XML cannot hold this character.
        elif tag == "rPh":
            self._phonetic = False

    def _content(self) -> str:
        kind, text = self._cell.get("t", "n"), self._text
        if self._formula:
            formula, _, text = text.partition("\0")
            # Text that began with "=" was taken for a formula: it was never worked out, or it failed.
            if formula and ((not text and kind != "str") or text == "#NAME?"):
                return f"={formula}"
        return self._value(kind, self._cell.get("s", "0"), _unescaped(text)) if text else ""

    def _place(self, content: str) -> None:
        cells, column = self._row.cells, column_number(self._cell.get("r", ""))
        cells.extend([""] * (min(column, limits.COLUMNS + 1) - 1 - len(cells)))
        if len(cells) <= limits.COLUMNS:
            cells.append(content)
        if len(content) > limits.CELL_CHARACTERS:
            self._row = self._row._replace(problem=limits.CELL_TOO_LONG)


def column_number(reference: str) -> int:
    """Of a cell such as B7, from 1."""
    column = 0
    for letter in reference.rstrip("0123456789")[:3]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class SharedStrings:
    """The workbook's strings, read only as far as they are asked for, and kept on disk when they are many."""

    def __init__(self, scratch: IO[bytes], strings: Iterator[str]) -> None:
        self._scratch, self._unread = scratch, strings
        self._ends = array("q", [0])

    def __getitem__(self, index: int) -> str:
        while len(self._ends) <= index + 1:
            if (text := next(self._unread, None)) is None:
                raise IndexError(index)
            self._scratch.seek(self._ends[-1])
            self._ends.append(self._ends[-1] + self._scratch.write(text.encode()))
            if len(self._ends) == index + 2:
                return text
        self._scratch.seek(self._ends[index])
        return self._scratch.read(self._ends[index + 1] - self._ends[index]).decode()
