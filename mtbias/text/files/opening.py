"""Opening a file of any format as a table."""

from collections.abc import Collection
from pathlib import Path

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.delimited import open_delimited
from mtbias.text.files.encodings import find_encoding
from mtbias.text.files.json_tables import open_json
from mtbias.text.files.kinds import binary_kind
from mtbias.text.files.parquet import open_parquet
from mtbias.text.files.source import Source
from mtbias.text.files.table import Table
from mtbias.text.files.workbooks import open_workbook


def open_table(
    path: str | Path,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    any_size: bool = False,
) -> Table:
    """Find out how a file was saved, and return its columns and rows.

    `name` is what the user calls the file, if that is not its path. `expect` holds the names of columns that the
    caller will ask for, which helps to find the header. The rest overrule what is found; `header_row=0` means none.
    `any_size` lifts the limits on bytes and rows, for a corpus that is only streamed through.
    """
    source = Source(path, name, any_size=any_size)
    if not source.head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise source.error(Message("the file is empty."))
    kind = binary_kind(source)
    if kind == "xlsx":
        table = open_workbook(source, sheet=sheet, header_row=header_row, expect=expect)
    elif kind == "parquet":
        table = open_parquet(source)
    else:
        found = find_encoding(source, encoding)
        table = open_json(source, found) or open_delimited(
            source, found, separator=separator, header_row=header_row, expect=expect
        )
    if len(table.columns) > limits.COLUMNS:
        raise table.error(Message("it has {n:,} columns; the limit is {m:,}.", n=len(table.columns), m=limits.COLUMNS))
    table.most_rows = source.most_rows
    rows = table.sample()
    check_not_spoiled(
        [max((c for c in r.cells if isinstance(c, str)), key=len, default="") for r in rows], name=table.name
    )
    return table
