"""One function for each format. All keep every text exactly, but for the CSV that is safe to open in Excel."""

import csv
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from annotation.exchange.exporting.records import CHUNK, Export
from annotation.exchange.layout import guard_formula
from mtbias.errors import UserError

XLSX_ROWS = 1_048_575
_ROW_GROUP = 2 * CHUNK


def write_jsonl(path: Path, export: Export) -> None:
    with path.open("wb") as file:
        for record in export.records:
            line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
            # Many programs end a line at these too.
            for separator, escaped in (
                (b"\xe2\x80\xa8", rb"\u2028"),
                (b"\xe2\x80\xa9", rb"\u2029"),
                (b"\xc2\x85", rb"\u0085"),
            ):
                line = line.replace(separator, escaped)
            file.write(line)


def write_csv(path: Path, export: Export) -> None:
    # Without the byte-order mark, Excel reads Bengali in the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(export.columns)
        writer.writerows([guard_formula(c) if c and type(c) is str else c for c in row] for row in _flat_rows(export))


def write_exact_csv(path: Path, export: Export) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(export.columns)
        writer.writerows(_flat_rows(export))


def write_xlsx(path: Path, export: Export) -> None:
    import xlsxwriter

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        path.open("wb") as file,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
    ):
        _fill_sheet(book, export)


def _fill_sheet(book: Any, export: Export) -> None:
    sheet = book.add_worksheet("data")
    # Marked as text, so that editing a cell does not turn 007 into 7, or its words into a formula.
    as_text = book.add_format({"num_format": "@"})
    for column, name in enumerate(export.columns):
        sheet.set_column(column, column, 60 if name in ("text", "item.text") else 14)
    sheet.write_row(0, 0, list(export.columns), book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(_flat_rows(export), 1):
        if number > XLSX_ROWS:
            raise UserError("A worksheet holds {n:,} rows, and this export has more. Use CSV or Parquet.", n=XLSX_ROWS)
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write(number, column, cell)
            elif cell and sheet.write_string(number, column, cell, as_text):
                raise UserError(
                    'A cell of the item "{id}" is longer than Excel allows. Use JSONL or Parquet.', id=row[0]
                )


def write_parquet(path: Path, export: Export) -> None:
    import pyarrow
    import pyarrow.parquet

    types = {"whole": pyarrow.int64(), "real": pyarrow.float64(), "flag": pyarrow.bool_()}
    schema = pyarrow.schema({name: types.get(kind, pyarrow.string()) for name, kind in export.columns.items()})
    # Arrow's own pool holds on to tens of megabytes more.
    rows, pool = _flat_rows(export), pyarrow.system_memory_pool()
    with (
        path.open("wb") as file,
        pyarrow.parquet.ParquetWriter(file, schema, compression="zstd", memory_pool=pool) as writer,
    ):
        while group := list(islice(rows, _ROW_GROUP)):
            columns = zip(zip(*group, strict=True), schema.types, strict=True)
            arrays = [pyarrow.array(cells, kind, memory_pool=pool) for cells, kind in columns]
            writer.write_batch(pyarrow.record_batch(arrays, schema=schema))


def _flat_rows(export: Export) -> Iterator[list[Any]]:
    nested = [(at, kind) for at, kind in enumerate(export.columns.values()) if kind in ("json", "value")]
    for record in export.records:
        row = list(record.values())
        for at, kind in nested:
            row[at] = flat_value(row[at]) if kind == "value" else orjson.dumps(row[at]).decode()
        yield row


def flat_value(value: Any) -> str | None:
    """An answer or a label in one cell: a choice as it is, several with bars between them, and the rest as JSON."""
    if value is None or isinstance(value, str):
        return value
    if value and isinstance(value, list) and isinstance(value[0], str):
        return "|".join(value)
    return orjson.dumps(value).decode()
