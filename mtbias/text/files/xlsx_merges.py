"""Cells merged down a column. The file holds their value once, and a person reads it in every row."""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from mtbias.text.files import limits
from mtbias.text.files.table import Row
from mtbias.text.files.xlsx_cells import column_number

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")


class Merge(NamedTuple):
    first: int
    last: int
    column: int  # From 0.


def merges_in(sheet: IO[bytes]) -> list[Merge]:
    """They are listed after the last row, so the sheet's bytes are searched before it is parsed."""
    found, tail = set(), b""
    while piece := sheet.read(limits.MIB):
        for letters, first, last in _MERGE.findall(tail + piece):
            found.add(Merge(int(first), int(last), column_number(letters.decode()) - 1))
        tail = piece[-100:]
    return sorted(merge for merge in found if merge.last > merge.first)


def filled_down(rows: Iterator[Row], merges: list[Merge]) -> Iterator[Row]:
    waiting = merges[::-1]
    running: dict[int, tuple[int, str]] = {}
    for row in rows:
        for column, (last, value) in list(running.items()):
            if last < row.number:
                del running[column]
            elif not row.cells[column]:
                row.cells[column] = value
        while waiting and waiting[-1].first <= row.number:
            first, last, column = waiting.pop()
            if first == row.number and column < len(row.cells):
                running[column] = last, row.cells[column]
        yield row
