"""Putting a backup in the place of an installation's data, wholly or not at all."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction

from annotation import audit
from annotation.models.answers import Answer, Entry
from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.numbering import Series, lay_floors, series_of
from annotation.pay.ledger import owed_in_all
from annotation.pay.rates import Tariff
from annotation.pay.restoring import Books
from annotation.records.rebuilding import finish_upgrade
from annotation.records.withdrawal import erase_moved, withdraw
from fieldstudy.fieldwork.models.sessions import FieldStudy, VoidCard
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
    warnings: list[str] = field(default_factory=list)


@dataclass
class _Since:
    """What a study that is being replaced knows, and its backup may not."""

    numbers: dict[str, Series] = field(default_factory=dict)
    withdrawn: list[Participant] = field(default_factory=list)
    void: set[str] = field(default_factory=set)
    erased: list[str] = field(default_factory=list)
    bundle_key: str | None = None
    books: Books = field(default_factory=Books)

    @classmethod
    def of(cls, study: Study) -> "_Since":
        return cls(
            numbers=series_of(study),
            withdrawn=list(study.participants.exclude(withdrawn_at=None)),
            void=set(study.participants.exclude(void_card=None).values_list("uid", flat=True)),
            erased=list(Entry.objects.filter(study=study, kind=Entry.ERASED).values_list("record_id", flat=True)),
            bundle_key=FieldStudy.objects.filter(study=study).values_list("bundle_key", flat=True).first(),
            books=Books.of(study),
        )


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
                since = {_identity(study): _Since.of(study) for study in Study.objects.all()}
                owed = {_identity(study): (study.slug, owed_in_all(study)) for study in Study.objects.all()}
                snapshots.copy_tables(source=alias, target=DEFAULT_DB_ALIAS)
                # Phones may hold items made after the backup. A new item must never take one of their numbers.
                snapshots.number_from(Item, int(time.time() * 1000))
                connections[DEFAULT_DB_ALIAS].check_constraints()
                for name in archive.FOLDERS:
                    _swap(home / name, staged / name, undo)
                kept = sum(_catch_up(study, since.get(_identity(study), _Since())) for study in Study.objects.all())
                audit.record(by=None, action="backup.restored", subject=manifest.get("made", ""))
    shutil.rmtree(settings.UTHAN_CACHE, ignore_errors=True)
    settings.UTHAN_CACHE.mkdir(mode=0o700, exist_ok=True)
    finish_upgrade()
    counts = Study.objects.count(), Answer.objects.count()
    return Restored(manifest.get("made", ""), *counts, kept, previous, list(_ledgers_not_carried(owed)))


def _ledgers_not_carried(owed: dict[tuple[int, datetime], tuple[str, str]]) -> Iterator[str]:
    """`owed` has the slug of each study that was here before, and what was owed in it."""
    restored = {_identity(study): study for study in Study.objects.order_by("pk")}
    for identity, study in restored.items():
        if identity not in owed and Tariff(study).pays:
            yield f"{study.slug}: payments marked since the backup must be marked again, and rates set again."
    for identity, (slug, amount) in owed.items():
        if identity not in restored and amount:
            yield f"The backup lacks {slug}, where people are still owed {amount}. Its ledger was not carried over."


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


def _identity(study: Study) -> tuple[int, datetime]:
    return study.seed, study.created_at


def _catch_up(study: Study, since: _Since) -> int:
    """Make a restored study safe to go on with. Returns how many withdrawals it was told of."""
    lay_floors(study=study, replaced=since.numbers)
    if since.bundle_key:
        FieldStudy.objects.get_or_create(study=study, defaults={"bundle_key": since.bundle_key})
    for gone in since.withdrawn:
        # Someone who came after the backup is noted, so that their records are refused.
        code = gone.uid if study.participants.filter(code=gone.code).exists() else gone.code
        fields = {"code": code, "kind": gone.kind, "session_key": gone.session_key}
        participant, new = study.participants.get_or_create(uid=gone.uid, defaults=fields)
        if new and gone.uid in since.void:
            VoidCard.objects.create(participant=participant)
        withdraw(participant=participant, by=None)
    erase_moved(study=study, record_ids=since.erased)
    since.books.carry_into(study)
    return len(since.withdrawn)
