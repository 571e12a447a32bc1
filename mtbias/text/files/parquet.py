"""Parquet, a few thousand rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.source import Source
from mtbias.text.files.table import Row, Table

_BATCH_ROWS = 2_000
_BATCH_BYTES = 16 * limits.MIB
_LONG_CELL = 100_000


def open_parquet(source: Source) -> Table:
    with _parquet_file(source) as file:
        metadata = file.metadata
        columns = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        if metadata.num_rows > source.most_rows:
            raise source.error(Message("it has more than {n:,} rows. Split it into several files.", n=source.most_rows))
        source.check_unpacked(sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups)))
    if not columns:
        raise source.error(Message("it has no columns."))

    longest = _longest_repeated(source)

    def read() -> Iterator[Row]:
        number = size = 0
        with _parquet_file(source) as file:
            for batch in file.iter_batches(max(1, min(_BATCH_ROWS, _BATCH_BYTES // (longest or 1))), use_threads=False):
                if longest > _LONG_CELL:
                    source.check_unpacked(size := size + batch.nbytes)
                named = zip(batch.schema.names, batch.columns, strict=True)
                for cells in zip(*(_values(column) for name, column in named if name in columns), strict=True):
                    number += 1
                    if any(cell is not None and cell != "" for cell in cells):
                        yield Row(number, list(cells))

    return Table(source.name, "parquet", [name.strip() for name in columns], read, metadata.num_rows)


def _longest_repeated(source: Source) -> int:
    """A value is stored once however many rows have it, so each group's dictionaries are measured before its rows."""
    import pyarrow
    import pyarrow.compute

    with _parquet_file(source) as file:
        texts = [column.path for column in file.schema if column.physical_type == "BYTE_ARRAY"]
    longest = 0
    with _parquet_file(source, read_dictionary=texts) as file:
        for group in range(file.num_row_groups if texts else 0):
            first = next(file.iter_batches(1, row_groups=[group], use_threads=False), None)
            for values in _dictionaries(first.columns if first else []):
                lengths = pyarrow.compute.binary_length(values)
                at = pyarrow.compute.index(lengths, pyarrow.compute.max(lengths)).as_py()
                if at >= 0 and isinstance(value := values[at].as_py(), str) and len(value) > limits.CELL_CHARACTERS:
                    raise source.error(Message("{cause}.", cause=limits.CELL_TOO_LONG))
                longest = max(longest, lengths[at].as_py() if at >= 0 else 0)
    return longest


def _dictionaries(columns: list[Any]) -> Iterator[Any]:
    for column in columns:
        if hasattr(column, "dictionary"):
            if str(column.type.value_type).endswith(("string", "binary")):
                yield column.dictionary
        elif column.type.num_fields:
            yield from _dictionaries([column.values] if hasattr(column, "values") else column.flatten())


@contextmanager
def _parquet_file(source: Source, **options: Any) -> Iterator[Any]:
    import pyarrow
    import pyarrow.parquet

    with source.open_seekable() as stream:
        try:
            yield pyarrow.parquet.ParquetFile(stream, buffer_size=limits.MIB, pre_buffer=False, **options)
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
