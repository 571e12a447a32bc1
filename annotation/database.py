"""What SQLite and PostgreSQL do differently, or the ORM does too slowly."""

import errno
from collections.abc import Sequence
from typing import Any

from django.db import connection, models


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], **shared: Any
) -> None:
    """Insert `rows` of plain values (JSON as text). Other columns take their value from `shared`, or their default."""
    if not rows:
        return
    rest = [field for field in model._meta.concrete_fields if not field.primary_key and field.attname not in columns]
    tail = tuple(
        field.get_db_prep_save(shared[field.attname] if field.attname in shared else field.get_default(), connection)
        for field in rest
    )
    quote = connection.ops.quote_name
    names = [quote(name) for name in (*columns, *(field.attname for field in rest))]
    target = f"{quote(model._meta.db_table)} ({', '.join(names)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((*row, *tail))
        else:
            marks = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", [(*row, *tail) for row in rows])


def in_chunks(values: Sequence[Any], size: int = 2000) -> list[Sequence[Any]]:
    """Slices short enough for one `IN (...)`, and for one short transaction."""
    return [values[start : start + size] for start in range(0, len(values), size)]


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(cause, "sqlstate", "") == "53100"
    )
