"""Storing and serving audio files. Their type is read from their first bytes, never taken from the sender."""

import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase

from annotation.answering.tracks import sound_only
from annotation.models.media import Clip, Voice
from annotation.models.notices import Notice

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
    """Returns the stored name and the content type, once the file would outlive a power cut.

    A video track is left out. Raises `HasVideo` where it cannot be.
    """
    sound = sound_only(content.read())
    content_type, suffix = audio_format(sound[:16])
    name = default_storage.save(f"{folder}/{secrets.token_hex(16)}.{suffix}", ContentFile(sound))
    with suppress(NotImplementedError), Path(default_storage.path(name)).open("r+b") as stored:
        os.fsync(stored.fileno())
    return name, content_type


def delete_on_commit(names: Iterable[str]) -> None:
    for name in names:
        transaction.on_commit(partial(default_storage.delete, name))


def _asked_range(request: HttpRequest, size: int) -> range | None:
    """None for the whole file, which is also the answer to several ranges or to one that makes no sense."""
    found = re.fullmatch(r"bytes=([0-9]{0,18})-([0-9]{0,18})", request.headers.get("Range", ""))
    if not found or not any(found.groups()):
        return None
    first, last = found.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, size) if last else size)


def audio_response(recording: Clip | Voice | Notice, request: HttpRequest | None = None) -> HttpResponseBase:
    """Safari plays, and any browser seeks, only where ranges are served. `?download` is for AMR, which none plays."""
    try:
        file = recording.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    size = file.size
    part = _asked_range(request, size) if request else None
    response: HttpResponseBase
    if part is None:
        saving = request is not None and "download" in request.GET
        name = f"{recording.uid if isinstance(recording, Clip) else recording.pk}{Path(str(file)).suffix}"
        response = FileResponse(file, as_attachment=saving, filename=name, content_type=recording.content_type)
    else:
        with file:
            file.seek(min(part.start, size))
            response = HttpResponse(file.read(len(part)), recording.content_type, status=206 if part else 416)
        response["Content-Range"] = f"bytes {part[0]}-{part[-1]}/{size}" if part else f"bytes */{size}"
    response["Accept-Ranges"] = "bytes"
    return response
