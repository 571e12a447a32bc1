"""Making the database forget what was overwritten in it."""

from pathlib import Path

from django.db import OperationalError, connection

from annotation.database import empty_the_log
from annotation.jobs.queueing import start_job
from annotation.models.studies import Study
from mtbias.messages import Message

JOB = "purge"
_LARGEST_ON_THE_SPOT = 100 * 2**20


def purge() -> bool:
    """Rewrite SQLite's file and empty its log. False if something was still reading the old pages."""
    if connection.vendor != "sqlite":
        return True
    if connection.in_atomic_block:
        return False
    try:
        with connection.cursor() as cursor:
            # Deleted cells are zeroed already, but a page that was split can keep a copy of one in its unused part.
            cursor.execute("VACUUM")
        return empty_the_log()
    except OperationalError:
        return False


def purge_soon(study: Study) -> list[str]:
    """At once if the database is small, and else by a worker. Returns what the researcher should know."""
    if connection.vendor != "sqlite":
        return [Message("PostgreSQL keeps old rows in its own files and log until it reuses the space.")]
    if Path(connection.settings_dict["NAME"]).stat().st_size <= _LARGEST_ON_THE_SPOT and purge():
        return []
    start_job(kind=JOB, study=study, merge=True)
    return [Message("A job is still clearing the old words from the database's file. See Jobs.")]
