"""CSV and TSV with any separator, and plain text with an item on each line."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from mtbias.messages import Message
from mtbias.text.files import grid, limits
from mtbias.text.files.encodings import UNREADABLE, Encoding, is_unreadable, text_lines
from mtbias.text.files.listing import RowNotes, rows_listed
from mtbias.text.files.names import TEXT_NAMES, column_key
from mtbias.text.files.shapes import begins_with_ids
from mtbias.text.files.source import Source
from mtbias.text.files.table import Row, Table

SEPARATORS = {",": Message("comma"), "\t": Message("tab"), ";": Message("semicolon"), "|": Message("bar")}
_ONE_COLUMN = "\ud800"  # No decoded file holds it.
_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".psv", ".xls", ".xlsx"}
_SAMPLE_LINES = 400

csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))


@dataclass(frozen=True)
class _Dialect:
    separator: str
    spaced: bool = False  # Typed by hand, with a space after each separator.


def open_delimited(
    source: Source, encoding: Encoding, *, separator: str | None, header_row: int | None, expect: Collection[str]
) -> Table:
    lines = list(islice(text_lines(source, encoding), _SAMPLE_LINES))
    declared = re.fullmatch(r'"?sep=(.)"?\s*', lines[0]) if lines else None
    if declared:
        lines[0] = "\n"
        separator = separator or declared[1]
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise source.error(
            Message('"{mark}" cannot be a separator. Use one character, such as a comma or a tab.', mark=separator)
        )
    dialect = _Dialect(separator) if separator else _find_dialect(lines, expect, source.suffix)
    if dialect is None:
        return _plain_text(source, encoding, lines, header_row, expect)

    tabs = _tabs_in_a_row(lines, expect) if dialect.separator == "\t" else 0

    def read() -> Iterator[Row]:
        stream = text_lines(source, encoding)
        rows = _records(chain(["\n"], islice(stream, 1, None)) if declared else stream, dialect)
        rows = _with_single_tabs(rows, tabs + 1, source) if tabs else rows
        return _flag_unreadable(rows) if encoding.damaged else rows

    sample = grid.first_rows(read())
    if header_row is None:
        header = grid.find_header(sample, expect)
        source.warn(*grid.header_warnings(header, sample))
    else:
        header = grid.chosen_header(read, header_row, source.name)
    mark = SEPARATORS.get(dialect.separator, Message("separator"))
    too_wide = Message("a text with a {mark} in it needs quotes around it", mark=mark)
    return Table(
        source.name,
        "tsv" if dialect.separator == "\t" else "csv",
        header.columns,
        lambda: grid.body(read(), header, too_wide=too_wide, on_warning=source.warn),
        estimated_rows=encoding.lines,
        encoding=encoding.name,
        separator=None if dialect.separator == _ONE_COLUMN else dialect.separator,
        header_row=header.number,
        warnings=source.warnings,
    )


def _tabs_in_a_row(lines: list[str], expect: Collection[str]) -> int:
    """As many as the header has, or else as most rows have; the fewer, of two that are as common."""
    rows = grid.first_rows(_records(lines, _Dialect("\t")))
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    header = grid.find_header(rows, expect)
    usual = max(sorted(widths), key=widths.__getitem__, default=1)
    return max(usual, sum(map(bool, header.names))) - 1


def _with_single_tabs(rows: Iterator[Row], width: int, source: Source) -> Iterator[Row]:
    """People line up columns by typing a tab twice."""
    notes = RowNotes()
    for row in rows:
        if len(row.cells) > width and len(cells := grid.filled(row)) == width and cells != row.cells[:width]:
            notes.add(_doubled, row.number)
            row = row._replace(cells=cells)
        yield row
    source.warn(*notes.warnings())


def _doubled(rows: str) -> Message:
    return Message("In these rows, several tabs together were read as one: {rows}.", rows=rows)


def _plain_text(
    source: Source, encoding: Encoding, lines: list[str], header_row: int | None, expect: Collection[str]
) -> Table:
    if header_row is None:
        first = next(((number, line) for number, line in enumerate(lines, 1) if line.strip()), (0, ""))
        header_row = first[0] if column_key(first[1]) in {"text", *map(column_key, expect)} else 0
    skipped = header_row

    def read() -> Iterator[Row]:
        lines = (line.rstrip("\r\n").lstrip("\ufeff") for line in text_lines(source, encoding))
        rows = (Row(number, [line]) for number, line in enumerate(lines, 1) if number > skipped and line.strip())
        return _flag_unreadable(rows) if encoding.damaged else rows

    name = lines[skipped - 1].strip() if 0 < skipped <= len(lines) else "text"
    if tabbed := [number for number, line in enumerate(lines, 1) if "\t" in line.strip()]:
        source.warn(
            Message(
                "Each line was read as one text, though these have a tab in them: {rows}. If the file is a table, "
                "set its separator to a tab.",
                rows=rows_listed(tabbed),
            )
        )
    return Table(
        source.name, "text", [name], read, encoding.lines, encoding.name, header_row=skipped, warnings=source.warnings
    )


def _find_dialect(lines: list[str], expect: Collection[str], suffix: str) -> _Dialect | None:
    """The separator that gives a recognised header, or else rows of equal width. None for plain text."""
    said_to_be_a_table = suffix in _TABLE_SUFFIXES
    best, best_fit = None, (0, 0.0, 0)
    for separator in SEPARATORS:
        rows = grid.first_rows(_records(lines, _Dialect(separator)))
        header = grid.find_header(rows, expect)
        below = [row for row in rows if row.number >= max(header.number, header.above + 1) and not row.problem]
        if not below or len((max(below, key=lambda row: len(row.cells)) if separator == "\t" else below[0]).cells) < 2:
            continue
        width = len(below[0].cells)
        even = Counter(len(row.cells) for row in below)[width] / len(below)
        names = [cell for cell in below[0].cells[1:] if cell]
        spaced = bool(names) and all(name.startswith(" ") for name in names)
        # A tab is never punctuation, nor is a comma that no space ever follows. Rows that have one may be ragged.
        parted = sum(len(grid.filled(row)) > 1 for row in below) / len(below) if len(below) > 1 else 0
        tabbed = separator == "\t" and parted > 0.5
        bare = parted >= 0.8 and not any(cell.startswith(" ") for row in below for cell in row.cells[1:])
        if said_to_be_a_table:
            # Commas with a space after them, under no header, are punctuation.
            fits = (
                header.known
                or tabbed
                or bare
                or (even >= 0.8 and (header.number or not spaced or begins_with_ids(below)))
            )
        else:
            numbered = even == 1 and len(below) > 2 and all(row.cells[0].isdigit() for row in below[1:])
            fits = tabbed or (header.known > spaced and even >= 0.8) or (numbered and not spaced)
        if fits and (header.known, even, width) > best_fit:
            best, best_fit = _Dialect(separator, spaced), (header.known, even, width)
    if best_fit[0] or not said_to_be_a_table:
        return best
    first = next((line for line in lines if line.strip()), "")
    return _Dialect(_ONE_COLUMN) if best is None or column_key(first) in TEXT_NAMES else best


def _records(lines: Iterable[str], dialect: _Dialect) -> Iterator[Row]:
    """Rows by the rules of CSV. A stray quote spoils its own line and never swallows those after it."""
    source = iter(lines)
    taken: list[str] = []
    returned: list[str] = []

    def feed() -> Iterator[str]:
        while (line := returned.pop() if returned else next(source, None)) is not None:
            taken.append(line)
            yield line

    number = 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True):
                if len(taken) > 1 and dialect.separator == "\t" and _are_whole_rows(taken, cells):
                    raise csv.Error
                taken.clear()
                number += 1
                yield Row(number, cells)
            return
        except csv.Error:
            number += 1
            yield _loose_row(number, taken[0].rstrip("\r\n"), dialect)
            returned.extend(reversed(taken[1:]))
            taken.clear()


def _are_whole_rows(lines: list[str], cells: list[str]) -> bool:
    """TSV is often written with no quoting, so that two unrelated quotes seem to enclose the rows between them."""
    return len(cells) > 1 and all(line.count("\t") == len(cells) - 1 for line in lines)


def _loose_row(number: int, line: str, dialect: _Dialect) -> Row:
    separator = re.escape(dialect.separator)
    if max(map(len, line.split(dialect.separator))) > limits.CELL_CHARACTERS:
        return Row(number, [""], limits.CELL_TOO_LONG)
    if dialect.separator in ("\t", _ONE_COLUMN):
        return Row(number, line.split(dialect.separator))
    cell = re.compile(rf' *"((?:[^"\\]|""|\\.)*+)" *(?={separator}|$)|[^{separator}]*')
    cells, start = [], 0
    while start <= len(line) and (found := cell.match(line, start)):
        if found[1] is None and found[0].lstrip().startswith('"') and found[0].count('"') % 2:
            return Row(number, [""], Message("a quote is opened and never closed"))
        cells.append(found[0] if found[1] is None else re.sub(r'["\\]"', '"', found[1]))
        start = found.end() + 1
    return Row(number, cells)


def _flag_unreadable(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        yield Row(row.number, [""], UNREADABLE) if any(map(is_unreadable, row.cells)) else row
