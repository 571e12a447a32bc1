"""An uploaded file, between its preview and its import. It may name commenters, so it is not kept or backed up."""

import re
import secrets
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from annotation.models.studies import Study
from mtbias.errors import UserError

if TYPE_CHECKING:
    from mtbias.text.files import Table

KEPT_SECONDS = 24 * 3600
READING_OPTIONS = ("sheet", "encoding", "separator", "header_row")


@dataclass(frozen=True)
class Upload:
    token: str
    name: str
    folder: Path

    def open(self, options: Mapping[str, Any], expect: Collection[str] = ()) -> "Table":
        from mtbias.text.files import open_table

        given = {name: options[name] for name in READING_OPTIONS if options.get(name) not in (None, "")}
        return open_table(self.folder / "file", name=self.name, expect=expect, **given)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def uploads_folder() -> Path:
    return settings.UTHAN_CACHE / "uploads"


def save_upload(*, study: Study, file: UploadedFile) -> Upload:
    token = secrets.token_hex(16)
    upload = Upload(token, file.name or "file", uploads_folder() / str(study.pk) / token)
    upload.folder.mkdir(parents=True)
    with (upload.folder / "file").open("wb") as kept:
        kept.writelines(file.chunks())
    # The user's name for it is never part of a path.
    (upload.folder / "name").write_text(upload.name, encoding="utf-8")
    return upload


def find_upload(*, study: Study, token: str) -> Upload:
    folder = uploads_folder() / str(study.pk) / token
    if not re.fullmatch("[0-9a-f]{32}", token) or not (folder / "name").is_file():
        raise UserError("That file has been imported already, or has waited more than a day. Upload it again.")
    return Upload(token, (folder / "name").read_text(encoding="utf-8"), folder)
