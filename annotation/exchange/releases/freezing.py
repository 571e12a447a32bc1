"""Freezing a release, and unpacking one."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max

from annotation import audit
from annotation.database import in_chunks, insert_rows
from annotation.exchange.exporting.downloads import exports_folder
from annotation.exchange.releases.contents import Contents, gather
from annotation.exchange.releases.facts import facts_of
from annotation.exchange.releases.folder import sha256_of, write_folder
from annotation.exchange.releases.options import Options, next_options
from annotation.exchange.releases.recalling import why_recalled
from annotation.models.accounts import User
from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.releases import Release
from annotation.models.studies import Study
from annotation.numbering import RELEASES, next_number
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError

_STEPS = 3


def freeze_release(
    *,
    study: Study,
    options: Options | None = None,
    by: User | None = None,
    on_progress: Progress = no_progress,
    on_finish: Callable[[Release], None] = lambda release: None,
) -> Release:
    """`on_finish` is called in the transaction that stores the release, so that a job makes only one."""
    options = options or next_options(study)
    check_sources(study, options.leave_out)
    number = _next_number(study)
    on_progress(0, _STEPS)
    contents = gather(study, options)
    on_progress(1, _STEPS)
    facts = facts_of(study, number, options, contents)
    release = Release(study=study, number=number, summary=facts, left_out=list(options.leave_out), by=by)
    # Beside the exports, so that what a killed worker leaves is cleared as they are.
    beside_exports = exports_folder() / str(study.pk)
    beside_exports.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=beside_exports) as scratch:
        folder = Path(scratch) / release.name
        folder.mkdir()
        write_folder(folder, contents, release.summary)
        on_progress(2, _STEPS)
        archive = _zipped(folder)
        release.size, release.sha256 = archive.stat().st_size, sha256_of(archive)
        with archive.open("rb") as file:
            stored = release.file.name = default_storage.save(f"releases/{study.pk}/{number}.zip", File(file))
    try:
        with transaction.atomic():
            _store(release, contents)
            on_finish(release)
    except BaseException:
        default_storage.delete(stored)
        raise
    return release


def check_sources(study: Study, names: Iterable[str]) -> None:
    if unknown := set(names) - set(study.sources.values_list("name", flat=True)):
        raise UserError('The study has no source named "{name}".', name=min(unknown))


def check_destination(folder: Path) -> None:
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise UserError("{folder} already exists. Name a new or an empty folder.", folder=folder)


def unpack_release(*, release: Release, folder: Path) -> None:
    check_destination(folder)
    if why := why_recalled(release):
        raise UserError(why)
    with release.file.open("rb") as file, zipfile.ZipFile(file) as archive:
        for member in archive.namelist():
            target = folder / member.partition("/")[2]
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as packed, target.open("wb") as copy:
                shutil.copyfileobj(packed, copy)


def _next_number(study: Study) -> int:
    return next_number(study=study, series=RELEASES, last=study.releases.aggregate(last=Max("number"))["last"] or 0)


def _store(release: Release, contents: Contents) -> None:
    experts = contents.second_round.people if contents.second_round else []
    people = {person.pk for person in (*contents.annotators, *experts)} | contents.contributor_ids
    # Locked, so that a withdrawal comes either before this check or after the release can be found.
    locked = Participant.objects.filter(pk__in=people).order_by("pk").select_for_update(no_key=True)
    agreed = locked.values_list("pk", "may_publish", "may_record")
    if people - {pk for pk, publish, record in agreed if publish and (record or pk not in contents.speaker_ids)}:
        raise UserError("Someone withdrew, or took back their consent, while the release was being made. Try again.")
    for chunk in in_chunks(sorted(contents.revisions)):
        standing = Item.objects.filter(pk__in=chunk, retired=False).order_by("pk").select_for_update(no_key=True)
        if dict(standing.values_list("pk", "revision")) != {pk: contents.revisions[pk] for pk in chunk}:
            raise UserError("An item was edited or retired while the release was being made. Try again.")
    if release.number != _next_number(release.study):
        raise UserError("Another release was made at the same time. Try again.")
    release.save()
    release.participants.set(people)
    insert_rows(Release.items.through, ["item_id"], [(pk,) for pk in contents.revisions], release_id=release.pk)
    audit.record(by=release.by, action="release.frozen", study=release.study, subject=release.number)


def _zipped(folder: Path) -> Path:
    archive = folder.with_name("release.zip")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                packed.write(path, path.relative_to(folder.parent).as_posix())
    return archive
