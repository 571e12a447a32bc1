"""The database as one SQLite file, whichever database it came from or goes to.

A backup holds this form, so that the ordinary migrations are all it takes to open an old one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction

from annotation.database import insert_prepared
from fieldstudy.operations.schema import migrate

SNAPSHOT = "snapshot"


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """Yield the alias under which Django reaches the SQLite file at `path`."""
    entry = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    # A restore on PostgreSQL has one open while it backs up what it replaces into another.
    alias = f"{SNAPSHOT}-{len(connections.settings)}" if SNAPSHOT in connections.settings else SNAPSHOT
    connections.settings[alias] = connections.configure_settings({DEFAULT_DB_ALIAS: entry})[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        del connections.settings[alias]


def take_snapshot(path: Path) -> None:
    """One moment of the database, taken while others go on writing."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
        return
    with opened(path) as alias:
        migrate(alias)
        with transaction.atomic(), transaction.atomic(using=alias):
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_tables(source=DEFAULT_DB_ALIAS, target=alias)


def copy_tables(*, source: str, target: str) -> None:
    """Make the target's rows those of the source. Call it in a transaction, where foreign keys are checked last."""
    tables = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    database = connections[target]
    with database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [model._meta.db_table for model in tables]):
            cursor.execute(statement)
        for model in tables:
            _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _copy_table(model: type[models.Model], source: str, target: str) -> None:
    database, fields = connections[target], model._meta.concrete_fields
    rows = model._base_manager.using(source).values_list(*(field.attname for field in fields)).iterator(500)
    while chunk := list(islice(rows, 500)):
        prepared = [
            [_prepared(field, value, target) for field, value in zip(fields, row, strict=True)] for row in chunk
        ]
        insert_prepared(database, model, [str(field.column) for field in fields], prepared)


def _prepared(field: "models.Field[object, object]", value: object, target: str) -> object:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return "null"  # The ORM reads JSON's null and SQL's alike.
    return field.get_db_prep_save(value, connections[target])


def number_from(model: type[models.Model], first: int) -> None:
    """Give the table's next row a number above `first`, and above every number that it has."""
    table = model._meta.db_table
    first = max(first, model._base_manager.aggregate(last=models.Max("pk"))["last"] or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, first])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, first])
