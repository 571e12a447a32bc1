"""Opening a file of any format as a table."""

from collections.abc import Collection
from pathlib import Path

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.delimited import open_delimited
from mtbias.text.files.documents.folders import Archive, Folder
from mtbias.text.files.documents.tables import open_collection, open_document
from mtbias.text.files.encodings import find_encoding
from mtbias.text.files.json_tables import open_json
from mtbias.text.files.kinds import kind_of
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
    """Find out how a file was saved, and return its columns and rows. A folder is read as an archive of it would be.

    `name` is what the user calls the file, if that is not its path. `expect` holds the names of columns that the
    caller will ask for, which helps to find the header. The rest overrule what is found; `header_row=0` means none.
    `any_size` lifts the limits on bytes and rows, for a corpus that is only streamed through.
    """
    if Path(path).is_dir():
        table = open_collection(Folder(Path(path), name), encoding)
    else:
        source = Source(path, name, any_size=any_size)
        table = _open_file(source, expect, sheet, encoding, separator, header_row)
        table.most_rows = source.most_rows
    if len(table.columns) > limits.COLUMNS:
        raise table.error(Message("it has {n:,} columns; the limit is {m:,}.", n=len(table.columns), m=limits.COLUMNS))
    rows = table.sample()
    check_not_spoiled(
        [max((c for c in r.cells if isinstance(c, str)), key=len, default="") for r in rows], name=table.name
    )
    return table


def _open_file(
    source: Source,
    expect: Collection[str],
    sheet: str | None,
    encoding: str | None,
    separator: str | None,
    header_row: int | None,
) -> Table:
    if not source.head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise source.error(Message("the file is empty."))
    kind = kind_of(source)
    if kind == "xlsx":
        return open_workbook(source, sheet=sheet, header_row=header_row, expect=expect)
    if kind == "parquet":
        return open_parquet(source)
    if kind == "zip":
        return open_collection(Archive(source), encoding)
    if kind:
        return open_document(source, kind, encoding)
    found = find_encoding(source, encoding)
    source.warn(*found.warnings)
    return open_json(source, found, expect) or open_delimited(
        source, found, separator=separator, header_row=header_row, expect=expect
    )
