"""Parquet, a few thousand rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.source import Source
from mtbias.text.files.table import Row, Table

_BATCH_ROWS = 2_000


def open_parquet(source: Source) -> Table:
    with _parquet_file(source) as file:
        metadata = file.metadata
        columns = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        if metadata.num_rows > source.most_rows:
            raise source.error(Message("it has more than {n:,} rows. Split it into several files.", n=source.most_rows))
        source.check_unpacked(sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups)))
    if not columns:
        raise source.error(Message("it has no columns."))

    def read() -> Iterator[Row]:
        number = 0
        with _parquet_file(source) as file:
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                named = zip(batch.schema.names, batch.columns, strict=True)
                for cells in zip(*(_values(column) for name, column in named if name in columns), strict=True):
                    number += 1
                    if any(cell is not None and cell != "" for cell in cells):
                        yield Row(number, list(cells))

    return Table(source.name, "parquet", [name.strip() for name in columns], read, metadata.num_rows)


@contextmanager
def _parquet_file(source: Source) -> Iterator[Any]:
    import pyarrow
    import pyarrow.parquet

    with source.open_seekable() as stream:
        try:
            yield pyarrow.parquet.ParquetFile(stream, buffer_size=limits.MIB, pre_buffer=False)
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise source.error(
                Message("this Parquet file is damaged or was cut short. Copy or download it again.")
            ) from error


def _values(column: Any) -> list[Any]:
    import pyarrow

    # Some writers leave text unmarked, and Python's times cannot hold nanoseconds.
    if pyarrow.types.is_binary(column.type) or pyarrow.types.is_large_binary(column.type):
        return [None if cell is None else _as_text(cell) for cell in column.to_pylist()]
    return (column.cast("string") if pyarrow.types.is_timestamp(column.type) else column).to_pylist()


def _as_text(cell: bytes) -> str | None:
    try:
        return cell.decode("utf-8")
    except UnicodeDecodeError:
        return None  # A picture or a recording.
