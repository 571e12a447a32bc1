"""From the raw rows of a CSV file or a worksheet to a header and the rows under it."""

import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files.listing import RowNotes
from mtbias.text.files.names import KNOWN_NAMES, TEXT_NAMES, column_key
from mtbias.text.files.shapes import is_like, is_subtotal, is_total, tally_above, titles_above
from mtbias.text.files.table import SAMPLE_ROWS, Row
from mtbias.text.files.values import parse_number

_HEADER_WITHIN = 30
_TOTALS_AT_THE_END = 2
_SENTENCE_END = re.compile(r"[।!?。]|\w\.\W*$")


@dataclass(frozen=True)
class Header:
    number: int  # 0 when the file has none.
    names: list[str]  # As written, with "" for a column that has no name.
    known: int = 0  # How many of the names were recognised; with none, the header is a guess.
    above: int = 0  # The last row of a title or a tally that stands above the data, in a file with no header.

    @property
    def columns(self) -> list[str]:
        return [name or f"column {index}" for index, name in enumerate(self.names, 1)]


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def first_rows(rows: Iterator[Row]) -> list[Row]:
    return list(islice((row for row in rows if row.problem or filled(row)), SAMPLE_ROWS))


def find_header(sample: Sequence[Row], expect: Collection[str]) -> Header:
    """The row that names the columns, below any title. `expect` holds names that the caller is looking for."""
    rows = [row for row in sample if not row.problem]
    if not rows:
        return Header(0, [""])
    header = _find_header(rows, expect)
    tally = [] if header.known else tally_above(rows)
    if tally and header.number != tally[-1].number:
        header = replace(_find_header(rows[len(tally) :], expect), above=tally[-1].number)
    elif not header.number and (titles := titles_above(rows)):
        header = replace(header, above=titles[-1].number)
    return header


def _find_header(rows: Sequence[Row], expect: Collection[str]) -> Header:
    usual = Counter(len(filled(row)) for row in rows[len(rows) // 3 :]).most_common(1)[0][0]
    wanted = KNOWN_NAMES | {column_key(name) for name in expect}
    best: tuple[int, Row] | None = None
    for place, row in enumerate(rows[:_HEADER_WITHIN]):
        cells = filled(row)
        known = sum(column_key(cell) in wanted for cell in cells)
        # A title fills the first cell only; pandas leaves that one empty, over its row numbers.
        is_title = len(cells) < min(2, usual) and not (known and (not row.cells[0].strip() or cells == ["text"]))
        if is_title or (not known and len(cells) < usual - 1):
            continue
        if not known and len(cells) > 1 and is_like(row, rows[place + 1 :]):
            break  # The data has begun, though some of its cells may be empty.
        if not _could_be_names(row, rows[place + 1 :], known, first=best is None):
            if len(cells) >= max(2, usual) and (best or _types(row) == _types(rows[-1])):
                break  # The data has begun.
        elif known > (best[0] if best else -1) or (best and known and len(cells) > len(filled(best[1])) < usual):
            best = known, row
        if usual == 1 and place == 4:
            break  # Further down a list, "comment" or "text" is just an entry.
    if best is None or (not best[0] and usual == 1 and best[1] is not rows[0]):
        return Header(0, [""] * max(map(_width, rows)))
    return header_at(best[1], rows, known=best[0])


def header_at(row: Row, sample: Sequence[Row], *, known: int = 1) -> Header:
    names = [" ".join(cell.replace("\ufeff", "").split()) for cell in row.cells]
    below = [other for other in sample if other.number > row.number and not other.problem]
    # A column that is filled but has no name counts only if the header leaves room for it.
    width = max([_width(row), *(min(_width(other), len(names)) for other in below)])
    return Header(row.number, names[:width], known)


def chosen_header(read: Callable[[], Iterator[Row]], number: int, name: str) -> Header:
    if number == 0:
        return Header(0, [""] * max((_width(row) for row in first_rows(read())), default=1))
    rows = first_rows(row for row in read() if row.number >= number)
    if not rows or rows[0].number != number or rows[0].problem:
        raise UserError(
            "{name}: row {number} is empty or broken, so it cannot be the header.", name=name, number=number
        )
    return header_at(rows[0], rows)


def header_warnings(header: Header, sample: Sequence[Row]) -> list[str]:
    if header.known or not sample:
        return []
    if header.number:
        return [Message("Row {n} was taken as the header. If it is data, set the header row to 0.", n=header.number)]
    return [Message("No header was found, so the first row was read as data. If there is one, set the header row.")]


def body(
    rows: Iterator[Row], header: Header, *, too_wide: str | None, on_warning: Callable[..., None] = lambda *said: None
) -> Iterator[Row]:
    """The rows under the header, all of its width. `too_wide` is the likely cause of one with more cells.

    Once the last has been read, `on_warning` is told of every row that was passed over.
    """
    width, first, notes = len(header.names), header.names[0], RowNotes()
    has_subtotals = width > 1 and header.number and column_key(first) not in TEXT_NAMES
    # Among the texts, "Total" may be somebody's comment, unless nothing follows it.
    held: deque[Row] = deque()
    for row in rows:
        number, cells, problem = row
        if number == header.number or not (problem or any(map(str.strip, cells))):
            continue
        if number <= max(header.number, header.above):
            notes.add(_above, number)
            continue
        if len(cells) != width:
            row = _of_width(row, width, too_wide)
        # Files joined end to end repeat their header.
        if header.number and first in cells[0] and [c.strip("\ufeff ") for c in row.cells] == header.names:
            notes.add(_repeated, number)
        elif has_subtotals and not problem and is_subtotal(cells):
            notes.add(_totals, number)
        else:
            held.append(row)
            if len(held) > _TOTALS_AT_THE_END:
                yield held.popleft()
    while held and not held[-1].problem and is_total(held[-1].cells):
        notes.add(_totals, held.pop().number)
    yield from held
    on_warning(*notes.warnings())


def _of_width(row: Row, width: int, too_wide: str | None) -> Row:
    number, cells, problem = row
    if too_wide and not problem and any(map(str.strip, cells[width:])):
        problem = Message("it has {n} cells but the header has {m}; {cause}", n=_width(row), m=width, cause=too_wide)
    return Row(number, cells[:width] + [""] * (width - len(cells)), problem)


def _above(rows: str) -> Message:
    return Message(
        "These rows stand above the table, as a title or a tally does, and were left out: {rows}.", rows=rows
    )


def _repeated(rows: str) -> Message:
    return Message("These rows repeat the header, and were left out: {rows}.", rows=rows)


def _totals(rows: str) -> Message:
    return Message("These rows were taken for totals, and were left out: {rows}.", rows=rows)


def _could_be_names(row: Row, below: Sequence[Row], known: int, *, first: bool) -> bool:
    cells = filled(row)
    others = [other for other in below if other.cells != row.cells]
    recurs = any(
        cell.strip() and sum(other.cells[index : index + 1] == [cell] for other in others) > (known > 0 and first)
        for index, cell in enumerate(row.cells)
    )
    if known > 1 or known == len(cells):
        return known > 1 or not recurs
    if recurs or sum(parse_number(cell) is not None for cell in cells) > (len(cells) - 2) / 2 > -1:
        return False
    # A form's header may spell out a question, but a row that is nothing but sentences is data.
    wordy = sum(len(cell.split()) > 3 or len(cell) > 40 or bool(_SENTENCE_END.search(cell)) for cell in cells)
    if len(cells) == 1:
        return not wordy and bool(below) and sum(len(o.cells[0].split()) > 3 for o in below) > len(below) / 2
    shaped_like_data = bool(below) and _shape(row) == _shape(below[0]) and any(map(str.isdigit, "".join(cells)))
    return not shaped_like_data and (
        (known > 0 and first) or not wordy or (bool(below) and _types(row) != _types(below[0]))
    )


def _types(row: Row) -> list[bool]:
    return [parse_number(cell) is not None for cell in filled(row)]


def _shape(row: Row) -> list[bool]:
    return [len(cell.split()) == 1 and any(map(str.isdigit, cell)) for cell in filled(row)]


def _width(row: Row) -> int:
    return max((index for index, cell in enumerate(row.cells, 1) if cell.strip()), default=0)
