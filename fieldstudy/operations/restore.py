"""Putting a backup in the place of an installation's data, wholly or not at all."""

import shutil
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction

from annotation import audit
from annotation.models.answers import Answer
from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.records.withdrawal import withdraw
from fieldstudy.operations import archive, snapshots
from fieldstudy.operations.backup import back_up_before
from fieldstudy.operations.schema import migrate, pending_migrations
from fieldstudy.operations.serving import only_server
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError


@dataclass(frozen=True)
class Restored:
    made: str
    studies: int
    answers: int
    withdrawals_kept: int
    previous: Path | None
    """A backup of what was replaced."""


def restore(*, path: Path, replace: bool = False, on_progress: Progress = no_progress) -> Restored:
    home: Path = settings.UTHAN_HOME
    with only_server(), tempfile.TemporaryDirectory(dir=home, prefix="restoring-") as scratch:
        staged = Path(scratch)
        manifest = archive.unpack_archive(path, staged, on_progress)
        occupied = Study.objects.count()
        if occupied and not replace:
            raise UserError(f"{home} already has studies ({occupied}). Add --replace to put the backup in their place.")
        with snapshots.opened(staged / archive.DATABASE) as alias:
            _check_and_upgrade(alias, path)
            previous = back_up_before("restore") if occupied else None
            with ExitStack() as undo, transaction.atomic():
                transaction.on_commit(undo.pop_all)  # The folders go back only if the rows do.
                withdrawn = list(Participant.objects.exclude(withdrawn_at=None).select_related("study"))
                snapshots.copy_tables(source=alias, target=DEFAULT_DB_ALIAS)
                # Phones may hold items made after the backup. A new item must never take one of their numbers.
                snapshots.number_from(Item, int(time.time() * 1000))
                connections[DEFAULT_DB_ALIAS].check_constraints()
                for name in archive.FOLDERS:
                    _swap(home / name, staged / name, undo)
                kept = sum(map(_withdraw_again, withdrawn))
                audit.record(by=None, action="backup.restored", subject=manifest.get("made", ""))
    shutil.rmtree(settings.UTHAN_CACHE, ignore_errors=True)
    settings.UTHAN_CACHE.mkdir(mode=0o700, exist_ok=True)
    return Restored(manifest.get("made", ""), Study.objects.count(), Answer.objects.count(), kept, previous)


def _check_and_upgrade(alias: str, path: Path) -> None:
    try:
        with connections[alias].cursor() as cursor:
            cursor.execute("PRAGMA quick_check")
            verdict = cursor.fetchone()[0]
    except DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise UserError(f"{path} is damaged: its database does not open ({verdict}).")
    if pending_migrations(alias):
        migrate(alias)


def _swap(live: Path, staged: Path, undo: ExitStack) -> None:
    """Move `staged` to `live`; `undo` would move both back."""
    old = staged.with_name(f"old-{staged.name}")
    staged.mkdir(mode=0o700, exist_ok=True)
    live.rename(old)
    undo.callback(old.rename, live)
    staged.rename(live)
    undo.callback(live.rename, staged)


def _withdraw_again(gone: Participant) -> bool:
    """Erase from the restored data someone who has withdrawn since, or note them so that their records are refused."""
    study = Study.objects.filter(slug=gone.study.slug, created_at=gone.study.created_at).first()
    if study is None:
        return False
    code = gone.uid if study.participants.filter(code=gone.code).exists() else gone.code
    participant, _ = study.participants.get_or_create(uid=gone.uid, defaults={"code": code, "kind": gone.kind})
    withdraw(participant=participant, by=None)
    return True
