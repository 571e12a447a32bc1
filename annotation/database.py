"""What SQLite and PostgreSQL do differently, or the ORM does too slowly."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper

T = TypeVar("T")


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], **shared: Any
) -> None:
    """Insert `rows` of plain values (JSON as text). Other columns take their value from `shared`, or their default."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    rest = [field for field in model._meta.concrete_fields if not field.primary_key and field.attname not in columns]
    tail = tuple(
        field.get_db_prep_save(shared[field.attname] if field.attname in shared else field.get_default(), database)
        for field in rest
    )
    insert_prepared(database, model, [*columns, *(field.attname for field in rest)], rows, tail)


def insert_prepared(
    database: BaseDatabaseWrapper,
    model: type[models.Model],
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    tail: Sequence[Any] = (),
) -> None:
    """`tail` ends every row."""
    quote = database.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((*row, *tail))
        elif rows:
            # Binding is most of SQLite's work, so a plain value that every row has is written into the statement.
            first, *others = *zip(*rows, strict=True), *((value,) * len(rows) for value in tail)
            marks = ["%s", *map(_literal_or_mark, others)]
            bound = [column for column, mark in zip((first, *others), marks, strict=True) if mark == "%s"]
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(marks)})", list(zip(*bound, strict=True)))


def _literal_or_mark(column: tuple[Any, ...]) -> str:
    value = column[0]
    literal = str(int(value)) if isinstance(value, int) else "NULL" if value is None else "''" if value == "" else None
    return literal if literal and column.count(value) == len(column) else "%s"


@contextmanager
def bulk_writing() -> Iterator[None]:
    """Let SQLite write many rows faster. A power cut may lose them, until a transaction after the block commits."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite" or database.in_atomic_block:
        yield
        return
    quicker = {"synchronous": 1, "cache_size": -80_000, "wal_autocheckpoint": 50_000, "temp_store": 2}
    with database.cursor() as cursor:
        usual = {name: cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in quicker}
        try:
            for name, value in quicker.items():
                cursor.execute(f"PRAGMA {name}={value}")
            yield
        finally:
            for name, value in usual.items():
                cursor.execute(f"PRAGMA {name}={value}")


def in_chunks(values: Sequence[T], size: int = 2000) -> list[Sequence[T]]:
    """Slices short enough for one `IN (...)`, and for one short transaction."""
    return [values[start : start + size] for start in range(0, len(values), size)]


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(cause, "sqlstate", "") == "53100"
    )


def empty_the_log() -> bool:
    """SQLite zeroes deleted rows, but its log holds the pages as they were. False if it still does."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite":
        return True
    if database.in_atomic_block:
        return False
    with database.cursor() as cursor:
        return not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
