"""What is wrong with an installation, and what to do about it."""

import importlib.util
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.core import checks
from django.db import connection
from django.utils import translation

from annotation.jobs.kinds import MODELS, QUICK
from annotation.jobs.workers import SCHEDULER, served_queues
from annotation.models.accounts import User
from annotation.models.answers import HeldRecord
from fieldstudy.operations.network import why_no_https
from fieldstudy.operations.schema import pending_migrations

OK, NOTE, PROBLEM = "ok", "note", "problem"
Check = Callable[[], tuple[str, str]]


@dataclass(frozen=True)
class Finding:
    name: str
    level: str
    message: str


def examine(check: Check) -> Finding:
    try:
        level, message = check()
    except Exception as error:
        level, message = PROBLEM, f"{' '.join(str(error).split()).rstrip('.')}. {check.__doc__ or ''}".strip()
    return Finding(check.__name__, level, message)


def database() -> tuple[str, str]:
    """Check DATABASE_URL and that the server is running; for SQLite, the disk."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return OK, f"{connection.display_name} answers."


def integrity() -> tuple[str, str]:
    """Restore the latest backup into a new home."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA quick_check")
            verdict = cursor.fetchone()[0]
            return (OK, "No damage found.") if verdict == "ok" else (PROBLEM, f"{verdict}. {integrity.__doc__}")
        cursor.execute("SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'")
        if off := cursor.fetchone():
            return PROBLEM, f"PostgreSQL has {off[0]} off, so a crash can lose answers that had a receipt. Turn it on."
    return OK, "Commits reach the disk."


def schema() -> tuple[str, str]:
    if pending := pending_migrations():
        return NOTE, f"{len(pending)} migrations are waiting. The next command, or `uthan serve`, applies them."
    return OK, "Up to date."


def disk() -> tuple[str, str]:
    """UTHAN_HOME must be a folder that this user can write to."""
    with tempfile.TemporaryFile(dir=settings.MEDIA_ROOT):
        free = shutil.disk_usage(settings.MEDIA_ROOT).free // 2**20
    level = PROBLEM if free < 20 else NOTE if free < 1000 else OK
    return level, f"{free:,} MB free in {settings.UTHAN_HOME}." + ("" if level == OK else " Free some space.")


def broker() -> tuple[str, str]:
    """Check REDIS_URL and that Redis is running. Answers are still stored; jobs wait."""
    if not settings.REDIS_URL:
        return OK, "A file in the home folder."
    import redis

    redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=3, socket_timeout=3).ping()
    return OK, "Redis answers."


def _running(name: str, command: str) -> tuple[str, str]:
    if name in served_queues():
        return OK, "Running."
    if settings.REDIS_URL:
        return PROBLEM, f"Not running, so jobs wait. Start `uthan {command}`."
    return NOTE, "Not running. `uthan serve` starts it."


def quick_worker() -> tuple[str, str]:
    return _running(QUICK, f"worker --queue {QUICK}")


def model_worker() -> tuple[str, str]:
    return _running(MODELS, f"worker --queue {MODELS}")


def scheduler() -> tuple[str, str]:
    return _running(SCHEDULER, "scheduler")


def admin() -> tuple[str, str]:
    if User.objects.filter(is_superuser=True, is_active=True).exists():
        return OK, "There is one."
    return NOTE, "There is none. `uthan admin` makes one."


def records() -> tuple[str, str]:
    if held := HeldRecord.objects.filter(resolution="").count():
        return NOTE, f"{held:,} are held, and wait for a researcher on a study's page of held records."
    return OK, "None is held."


def security() -> tuple[str, str]:
    if not settings.UTHAN_DOMAIN:
        return OK, "Laptop mode. On a server, set UTHAN_DOMAIN."
    if found := checks.run_checks(include_deployment_checks=True, tags=[checks.Tags.security]):
        return PROBLEM, " ".join(message.msg for message in found)
    return OK, "Django's deployment checks pass."


def certificates() -> tuple[str, str]:
    if reason := why_no_https():
        return NOTE, reason
    from fieldstudy.fieldwork.certificates import authorities_with_a_root_key

    if old := authorities_with_a_root_key():
        return NOTE, (
            f"{', '.join(one.title for one in old)}: the root's key is on this disk and in its backups, and on Android "
            "it could impersonate any site. Start once with `uthan serve --https --new-authority`, then on each phone "
            "remove the old certificate and install the new one. The phones keep their answers."
        )
    return OK, "No root's key is stored."


def languages() -> tuple[str, str]:
    with translation.override("bn"):
        if translation.gettext("Uthan") == "Uthan":
            return NOTE, "The Bengali catalogue is not compiled. Install again, with `python3 run.py` or pip."
    return OK, "English and Bengali."


def extras() -> tuple[str, str]:
    modules = {"models": "transformers", "labelstudio": "label_studio_sdk", "postgres": "psycopg"}
    found = [extra for extra, module in modules.items() if importlib.util.find_spec(module)]
    return OK, f"Installed: {', '.join(found) or 'none'}."


PROCESSES = (quick_worker, model_worker, scheduler)


def diagnose() -> list[Finding]:
    findings = [examine(check) for check in (disk, broker, security, certificates, languages, extras, database)]
    if findings[-1].level == OK:
        findings += [examine(integrity), examine(schema)]
        # The rest read tables, which are there only once the schema is.
        if findings[-1].level == OK:
            findings += [examine(check) for check in (*PROCESSES, admin, records)]
    return findings
