"""Bringing the database up to this release."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from annotation.records.rebuilding import finish_upgrade
from mtbias.errors import UserError

_ADVISORY_LOCK = 0x7574_6861_6E


def pending_migrations(alias: str = DEFAULT_DB_ALIAS) -> list[str]:
    """What this release has yet to apply. Fails on a database that a later release has changed."""
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    replaced = {key for migration in loader.replacements.values() for key in migration.replaces}
    if unknown := sorted(set(loader.applied_migrations) - set(loader.disk_migrations or ()) - replaced):
        raise UserError(f"This data comes from a later Uthan (it has {'.'.join(unknown[0])}). Upgrade, then try again.")
    return [str(migration) for migration, _ in executor.migration_plan(loader.graph.leaf_nodes())]


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0, skip_checks=True)


def prepare() -> None:
    """Create or upgrade the database."""
    if pending_migrations():
        with _alone():
            if pending_migrations():
                _upgrade()
                finish_upgrade()
    finish_upgrade()  # One that was cut short, or that `uthan migrate` began.


def _upgrade() -> None:
    """A laptop has no operator to back it up first, so that is done here."""
    applied = MigrationRecorder(connection).applied_migrations()
    if connection.vendor == "sqlite" and any(app == "annotation" for app, _ in applied):
        from fieldstudy.operations.backup import back_up_before

        click.echo(f"Upgrading. The data as it was is in {back_up_before('upgrade')}.", err=True)
    migrate()


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together must not all migrate."""
    if connection.vendor == "sqlite":
        with FileLock(settings.UTHAN_HOME / "migrate.lock", timeout=3600):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
