"""Storing and serving audio files. Their type is read from their first bytes, never taken from the sender."""

import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404

from annotation.models.media import Clip, Voice

UNKNOWN = "application/octet-stream"
_FORMATS = [
    (rb"\x1a\x45\xdf\xa3", "audio/webm", "webm"),
    (rb"OggS", "audio/ogg", "ogg"),
    (rb"....ftyp3g", "audio/3gpp", "3gp"),
    (rb"....ftyp", "audio/mp4", "m4a"),
    (rb"RIFF....WAVE", "audio/wav", "wav"),
    (rb"fLaC", "audio/flac", "flac"),
    (rb"#!AMR", "audio/amr", "amr"),
    (rb"\xff[\xf0\xf1\xf8\xf9]", "audio/aac", "aac"),
    (rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]", "audio/mpeg", "mp3"),
]


def audio_format(start: bytes) -> tuple[str, str]:
    """The content type and the suffix."""
    found = ((content_type, suffix) for sign, content_type, suffix in _FORMATS if re.match(sign, start, re.DOTALL))
    return next(found, (UNKNOWN, "bin"))


def save_audio(folder: str, content: IO[bytes]) -> tuple[str, str]:
    """Returns the stored name and the content type, once the file would outlive a power cut."""
    content_type, suffix = audio_format(content.read(16))
    content.seek(0)
    name = default_storage.save(f"{folder}/{secrets.token_hex(16)}.{suffix}", File(content))
    with suppress(NotImplementedError), Path(default_storage.path(name)).open("r+b") as stored:
        os.fsync(stored.fileno())
    return name, content_type


def delete_on_commit(names: Iterable[str]) -> None:
    for name in names:
        transaction.on_commit(partial(default_storage.delete, name))


def audio_response(recording: Clip | Voice) -> FileResponse:
    try:
        return FileResponse(recording.file.open("rb"), content_type=recording.content_type)
    except FileNotFoundError:
        raise Http404 from None
