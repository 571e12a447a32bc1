"""Making a backup, while the server runs."""

import hashlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from fieldstudy.operations import archive
from fieldstudy.operations.snapshots import take_snapshot
from mtbias import __version__
from mtbias.atomic import replacing
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError

AUTOMATIC_KEPT = 3


@dataclass(frozen=True)
class Backup:
    path: Path
    files: int
    size: int
    sha256: str


def back_up(*, path: Path, on_progress: Progress = no_progress) -> Backup:
    home: Path = settings.UTHAN_HOME
    if (
        any(path.resolve().is_relative_to(home / name) for name in archive.FOLDERS)
        or path.resolve() == home / "uthan.sqlite3"
    ):
        raise UserError(f"{path} is part of what is being backed up. Write the backup somewhere else.")
    with replacing(path) as scratch, tempfile.TemporaryDirectory(dir=settings.UTHAN_CACHE) as folder:
        # The database first: a file is stored before the row that names it, so none that it names is missed.
        snapshot = Path(folder) / archive.DATABASE
        take_snapshot(snapshot)
        about = {"uthan": __version__, "made": timezone.now().isoformat(timespec="seconds")}
        manifest = archive.write_archive(scratch, _files(snapshot), about, on_progress)
        with scratch.open("rb") as written:
            checksum = hashlib.file_digest(written, "sha256").hexdigest()
    return Backup(path, len(manifest["files"]), path.stat().st_size, checksum)


def _files(snapshot: Path) -> Iterator[tuple[str, Path]]:
    yield archive.DATABASE, snapshot
    for name in archive.FOLDERS:
        for file in sorted((settings.UTHAN_HOME / name).rglob("*")):
            if file.is_file():
                yield file.relative_to(settings.UTHAN_HOME).as_posix(), file


def back_up_before(event: str) -> Path:
    """A backup in the home's own folder. Only the last few are kept: they hold people who may withdraw later."""
    folder: Path = settings.UTHAN_HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = back_up(path=folder / f"{timezone.now():%Y%m%d-%H%M%S}-before-{event}.zip").path
    others = set(folder.glob(f"*-before-{event}.zip")) - {path}
    # Newest first. One dated after this, by a clock that ran fast, counts as the oldest.
    earlier = sorted(others, key=lambda other: (other < path, other), reverse=True)
    for old in earlier[AUTOMATIC_KEPT - 1 :]:
        old.unlink()
    return path
