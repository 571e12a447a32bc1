"""A worksheet as a table, and which sheet of a workbook that is."""

import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from mtbias.errors import UserError
from mtbias.messages import Message, joined
from mtbias.text.files import grid, xlsx
from mtbias.text.files.listing import rows_listed
from mtbias.text.files.names import TEXT_NAMES, column_key
from mtbias.text.files.source import Source
from mtbias.text.files.table import Row, Table
from mtbias.text.files.xlsx_merges import filled_down

_SHEETS_LOOKED_AT = 30


class SeveralSheets(UserError):
    """More than one sheet could be meant; a page can offer them as a choice."""

    def __init__(self, message: str, sheets: list[str]) -> None:
        super().__init__(message)
        self.sheets = sheets


def open_workbook(source: Source, *, sheet: str | None, header_row: int | None, expect: Collection[str]) -> Table:
    with _workbook(source) as book:
        names = list(book.sheets)
        if sheet is not None:
            candidates = [name for name in names if column_key(name) == column_key(sheet)]
            if not candidates:
                raise source.error(
                    Message('no sheet named "{sheet}". Found {names}.', sheet=sheet, names=_listed(names))
                )
        else:
            candidates = [name for name in names if name not in book.hidden][:_SHEETS_LOOKED_AT]
        samples = {name: rows for name in candidates if (rows := grid.first_rows(book.rows(name)))}
    if not samples:
        raise source.error(
            Message('the sheet "{sheet}" is empty.', sheet=sheet) if sheet else Message("every sheet is empty.")
        )

    def read(name: str) -> Iterator[Row]:
        with _workbook(source) as book:
            yield from book.rows(name)

    headers = {name: grid.find_header(rows, expect) for name, rows in samples.items()}
    chosen, warnings = _choose(source, headers, samples, expect)
    source.warn(*warnings)
    if header_row is None:
        header = headers[chosen]
        source.warn(*grid.header_warnings(header, samples[chosen]))
    else:
        header = grid.chosen_header(partial(read, chosen), header_row, source.name)
    with _workbook(source) as book:
        merges = [merge for merge in book.merges(chosen) if merge.first > max(header.number, header.above)]
    if merges:
        spans = rows_listed(list(dict.fromkeys(f"{merge.first}-{merge.last}" for merge in merges)))
        source.warn(Message("A merged cell was read as standing in each of its rows: {rows}.", rows=spans))

    def body() -> Iterator[Row]:
        rows = grid.body(read(chosen), header, too_wide=None, on_warning=source.warn)
        return filled_down(rows, merges) if merges else rows

    return Table(
        source.name,
        "xlsx",
        header.columns,
        body,
        header_row=header.number,
        sheet=chosen,
        sheets=names,
        warnings=source.warnings,
    )


def _choose(
    source: Source, headers: dict[str, grid.Header], samples: dict[str, list[Row]], expect: Collection[str]
) -> tuple[str, list[str]]:
    """The one sheet that has the wanted columns, past any cover page or notes. If several have them, ask."""
    wanted = {*map(column_key, expect)} or set(TEXT_NAMES)

    def fit(name: str) -> tuple[int, bool]:
        keys = set(map(column_key, headers[name].names))
        has_rows = samples[name][-1].number > headers[name].number
        return has_rows * (len(keys & wanted) if expect else bool(keys & wanted)), "text" in keys

    best = [name for name in headers if fit(name) == max(map(fit, headers))]
    if len(best) > 1:
        said = Message("{name}: it has the sheets {names}.", name=source.name, names=_listed(best))
        raise SeveralSheets(
            joined([said, Message("Choose one under “Sheet”.").in_commands("Choose one with --sheet.")]), best
        )
    others = [name for name in headers if name != best[0]]
    return best[0], [
        Message('The sheet "{sheet}" was read, and not {names}.', sheet=best[0], names=_listed(others))
    ] if others else []


@contextmanager
def _workbook(source: Source) -> Iterator[xlsx.Workbook]:
    with source.open_seekable() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                yield xlsx.Workbook(source, archive)
        except xlsx.DAMAGE as error:
            raise source.error(
                Message("this workbook is damaged. Open it in Excel or LibreOffice and save it again.")
            ) from error


def _listed(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
