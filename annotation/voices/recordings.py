"""Saving recordings, one at a time or many at once, and deleting them."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from django.conf import settings
from django.core.files import File

from annotation import audit
from annotation.answering.voices import LARGEST_VOICE, delete_voices, save_voice
from annotation.models.accounts import User
from annotation.models.media import Voice
from annotation.models.studies import Study
from annotation.studies.drafts import working_design
from annotation.voices.coverage import refresh_voiced, spoken
from annotation.voices.queue import KEY_IN_NAME, Line, wording_lines
from mtbias.errors import UserError
from mtbias.text.keys import latin_digits

MOST_FILES = 2000
_NAME = re.compile(rf"(?:item(\d{{1,18}})|words)-[0-9a-f]{{{KEY_IN_NAME}}}$")
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Lines:
    """Finds the words that a file's name stands for: a name from the script, or an item's own id."""

    def __init__(self, study: Study) -> None:
        self._study = study
        languages = {*study.design.languages, *working_design(study).languages}
        self._wording = {line.name: line for code in languages for line in wording_lines(study, code)}
        self._idents: dict[str, set[int]] | None = None

    def named(self, name: str) -> Line:
        if match := _NAME.search(name):
            lines = {line.name: line for line in self._of_item(int(match[1]))} if match[1] else self._wording
            if match[0] in lines:
                return lines[match[0]]
            raise UserError("These words are no longer in the study.")
        found = self._with_id(name) or self._with_id(latin_digits(name))
        if not found:
            raise UserError("This is neither an item's id nor a name from the script.")
        if len(found) > 1 or len(alone := self._of_item(min(found))) > 1:
            raise UserError("Several texts have this id. Use the name that the script gives.")
        return alone[0]

    def _of_item(self, pk: int) -> list[Line]:
        rows = self._study.items.filter(pk=pk).values_list("text", "shown__texts")
        return [Line(text, pk) for row in rows for text in spoken(*row)]

    def _with_id(self, ident: str) -> set[int]:
        if self._idents is None:
            self._idents = {}
            for one, pk in self._study.items.values_list("origins__ident", "pk"):
                self._idents.setdefault(one, set()).add(pk)
        return self._idents.get(ident, set())


def _save(study: Study, line: Line, content: bytes) -> Voice:
    item = study.items.get(pk=line.item_id) if line.item_id else None
    return save_voice(study=study, text=line.text, content=content, item=item)


def record_line(*, study: Study, line: Line, content: bytes, by: User | None) -> Voice:
    voice = _save(study, line, content)
    refresh_voiced(study=study, text=line.text)
    audit.record(by=by, action="voice.recorded", study=study, subject=line.name)
    return voice


def delete_recording(*, voice: Voice, by: User | None) -> None:
    delete_voices(Voice.objects.filter(pk=voice.pk))
    refresh_voiced(study=voice.study, text=voice.text)
    audit.record(by=by, action="voice.deleted", study=voice.study, subject=Line(voice.text, voice.item_id).name)


@dataclass
class Uploaded:
    saved: int = 0
    refused: list[tuple[str, str]] = field(default_factory=list)
    """Each file's name, with the reason."""


def upload_recordings(*, study: Study, files: Iterable["File[bytes]"], by: User | None) -> Uploaded:
    """Save audio files, loose or in ZIP archives, by their names. One that cannot be used does not stop the rest."""
    contents = [entry for file in files for entry in _entries(file)]
    if len(contents) > MOST_FILES:
        raise UserError("Upload at most {most} recordings at a time.", most=MOST_FILES)
    lines, result = Lines(study), Uploaded()
    try:
        for name, read in contents:
            try:
                _save(study, lines.named(PurePosixPath(name).stem.strip()), read())
            except UserError as error:
                result.refused.append((name, error.message))
            else:
                result.saved += 1
    finally:
        refresh_voiced(study=study)
    audit.record(by=by, action="voice.uploaded", study=study, subject=result.saved, refused=len(result.refused))
    return result


def _entries(file: "File[bytes]") -> Iterator[tuple[str, Callable[[], bytes]]]:
    name = file.name or ""
    if not name.lower().endswith(".zip"):
        yield name, partial(file.read, LARGEST_VOICE + 1)
        return
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGED:
        raise UserError("{name} is not a readable ZIP file.", name=name) from None
    if sum(entry.file_size for entry in archive.infolist()) > settings.UTHAN_MAX_UPLOAD_BYTES:
        raise UserError("{name} is too large once unpacked. Split it.", name=name)
    for entry in archive.infolist():
        inner = PurePosixPath(entry.filename.replace("\\", "/")).name
        # A Mac adds a hidden twin of every file.
        if not entry.is_dir() and not inner.startswith("."):
            yield inner, partial(_unpack, archive, entry)


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Other methods unpack with no limit on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError("It is damaged, locked with a password, or packed in an unusual way.")
    try:
        content: IO[bytes]
        with archive.open(entry) as content:
            return content.read(LARGEST_VOICE + 1)
    except _DAMAGED:
        raise UserError("It is damaged, locked with a password, or packed in an unusual way.") from None
