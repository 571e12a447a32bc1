"""Telling rows of data from tallies and totals, by what kind of thing stands in each cell."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from mtbias.text.files.table import Row
from mtbias.text.files.values import parse_number

_TOTAL = re.compile(
    r"\s*((grand |sub)?totals?|sum|(সর্ব)?মোট)\s*(rows|count)?\s*:?\s*[\d.,]*\s*(rows)?\s*", re.IGNORECASE
)
_LONGEST_TALLY = 30


def is_subtotal(cells: Sequence[str]) -> bool:
    """Whether a row is the word for a total, and then only numbers."""
    said = len(cells[0]) < 30 and _TOTAL.fullmatch(cells[0]) is not None
    return said and all(not cell.strip() or parse_number(cell) is not None for cell in cells[1:])


def is_total(cells: Sequence[str]) -> bool:
    """Whether a row has the word for a total in any cell, a number, and no sentence."""
    said = any(len(cell) < 30 and _TOTAL.fullmatch(cell) for cell in cells)
    return said and any(map(str.isdigit, "".join(cells))) and "sentence" not in map(_kind, cells)


def is_like(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row has a sentence where those below it do, and the same kind of thing in its other cells."""
    kinds = {at: _kind(cell) for at, cell in enumerate(row.cells) if cell.strip()}
    return "sentence" in kinds.values() and all(_usual_kind(below, at) in (kind, None) for at, kind in kinds.items())


def tally_above(rows: Sequence[Row]) -> Sequence[Row]:
    """The first rows, if they are counts that a total or an empty row sets apart from the sentences below."""
    tally: Sequence[Row] = []
    for end, row in enumerate(rows[:-1][:_LONGEST_TALLY], 1):
        kinds = [_kind(cell) for cell in row.cells if cell.strip()]
        if "sentence" in kinds and len(kinds) > 1:
            break
        if is_total(row.cells) or rows[end].number > row.number + 1:
            tally = rows[:end]
    if not any(_kind(cell) == "number" for row in tally for cell in row.cells[1:]):
        return []
    below = rows[len(tally) :]
    worded = [at for at in range(max(len(row.cells) for row in below)) if _usual_kind(below, at) == "sentence"]
    # Its title may be long.
    return tally if worded and all(_usual_kind(tally[1:], at) != "sentence" for at in worded) else []


def titles_above(rows: Sequence[Row]) -> Sequence[Row]:
    """The first rows, if they fill only the first cell of a table whose sentences are in another column."""
    titles = list(takewhile(lambda row: not any(map(str.strip, row.cells[1:])), rows[:_LONGEST_TALLY]))
    below = rows[len(titles) :]
    kinds = [_usual_kind(below, at) for at in range(max((len(row.cells) for row in below), default=0))]
    return titles if len(below) >= len(titles) and "sentence" in kinds and kinds[0] != "sentence" else []


def begins_with_ids(rows: Sequence[Row]) -> bool:
    """Whether every row's first cell is a number or a code, as no list of sentences has before its commas."""
    return len(rows) > 1 and all(" " not in row.cells[0] and _kind(row.cells[0]) in ("number", "code") for row in rows)


def _usual_kind(rows: Sequence[Row], at: int) -> str | None:
    kinds = Counter(_kind(cell) for row in rows[:50] for cell in row.cells[at : at + 1] if cell.strip())
    return max(kinds, key=kinds.__getitem__, default=None)


def _kind(cell: str) -> str:
    if len(cell.split(None, 4)) > 3 or cell.rstrip().endswith(("।", "৷", "。")):
        return "sentence"
    return "number" if parse_number(cell) is not None else "code" if any(map(str.isdigit, cell)) else "word"
