"""Bringing the database up to this release."""

import portalocker
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def pending_migrations() -> list[str]:
    executor = MigrationExecutor(connection)
    return [str(migration) for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def prepare() -> None:
    with portalocker.Lock(settings.UTHAN_HOME / "migrate.lock", timeout=600):
        if pending_migrations():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
