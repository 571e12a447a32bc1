"""Keeping a method's files for the next run, with the chunks and embeddings made from them."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from annotation import audit
from annotation.models.accounts import User
from annotation.models.jobs import ACTIVE
from annotation.models.sourcing import SourcingFile
from annotation.models.studies import Study
from mtbias.errors import UserError
from mtbias.messages import Message


def keep_file(*, study: Study, upload: File) -> tuple[SourcingFile, bool]:
    """The file, and whether it is new. One that the study has already stands for it, embeddings and all."""
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    if same := study.sourcing_files.filter(digest=digest.hexdigest()).first():
        return same, False
    name = upload.name or "upload"
    # The user's name for it never reaches the disk, but its ending helps to tell the format.
    suffix = ending[0] if (ending := re.search(r"\.[A-Za-z0-9]{1,8}\Z", name)) else ""
    stored = default_storage.save(f"sourcing/{study.pk}/{secrets.token_hex(12)}{suffix}", upload)
    file = study.sourcing_files.create(name=name[:255], file=stored, digest=digest.hexdigest(), size=upload.size or 0)
    return file, True


def delete_file(*, file: SourcingFile, by: User | None) -> None:
    """Items that were found in it stay."""
    running = file.study.jobs.filter(state__in=ACTIVE, params__has_key="files").values_list("params", flat=True)
    if any(file.pk in params["files"].values() for params in running):
        raise UserError("A job is reading “{name}”. Cancel it or wait for it first.", name=file.name)
    audit.record(by=by, action="sourcing_file.deleted", study=file.study, subject=file.name)
    discard(file)


def discard(file: SourcingFile) -> None:
    file.delete()
    remove_from_disk(file)


def remove_from_disk(file: SourcingFile) -> None:
    store = store_of(file)
    file.file.delete(save=False)
    shutil.rmtree(store, ignore_errors=True)


def store_of(file: SourcingFile) -> Path:
    return Path(settings.UTHAN_CACHE, "corpora", str(file.study_id), Path(file.file.name or "").stem)


@contextmanager
def reading(file: SourcingFile) -> Iterator[Path]:
    """The file's path. An error in the block calls the file what the user does."""
    path = Path(file.file.path)
    try:
        yield path
    except UserError as error:
        raise UserError(_renamed(error.message, {str(path): file.name, path.name: file.name})) from error


def _renamed(said: Any, names: dict[str, str]) -> Any:
    if not isinstance(said, str):
        return said
    text = str.__str__(said)
    for stored, given in names.items():
        text = text.replace(stored, given)
    if not isinstance(said, Message):
        return text
    arguments = {name: _renamed(value, names) for name, value in said.arguments.items()}
    return Message(said.template if arguments or text == said else text, **arguments).in_commands(text)
