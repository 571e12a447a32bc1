"""Participants' recordings, which arrive in pieces and are kept only with consent."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.answering.audio import delete_on_commit, save_audio
from annotation.design.values import CLIP_ID
from annotation.models.media import Clip
from annotation.models.people import Participant
from mtbias.errors import UserError

LARGEST_CLIP = 50 * 2**20
LARGEST_PIECE = 4 * 2**20
_PIECES_KEPT = 90 * 24 * 3600


def may_keep(participant: Participant, uid: str) -> bool:
    """A spoken consent is kept as its proof, even where it refuses other recording."""
    return not participant.withdrawn_at and (participant.may_record or participant.consents.filter(clip=uid).exists())


def store_clip(*, participant: Participant, uid: str, content: IO[bytes], size: int) -> Clip | None:
    """Keep a whole recording, once. None if its speaker has withdrawn or does not consent to recording."""
    _check(uid, size)
    if clip := Clip.objects.filter(study_id=participant.study_id, uid=uid).first():
        return clip
    name, content_type = save_audio(f"clips/{participant.study_id}", content)
    clip = None
    try:
        with transaction.atomic():
            # Locked, so that a withdrawal under way cannot have a recording slip in behind it.
            participant = Participant.objects.select_for_update(no_key=True).get(pk=participant.pk)
            if may_keep(participant, uid):
                fields = {"participant": participant, "file": name, "content_type": content_type, "size": size}
                clip, _ = Clip.objects.get_or_create(study_id=participant.study_id, uid=uid, defaults=fields)
    finally:
        if clip is None or clip.file.name != name:
            default_storage.delete(name)
    return clip


def _check(uid: str, size: int) -> None:
    if not CLIP_ID.fullmatch(uid):
        raise UserError("A clip's id is a UUID in lower case.")
    if not 0 < size <= LARGEST_CLIP:
        raise UserError("A clip has from 1 byte to {n} MB.", n=LARGEST_CLIP // 2**20)


def _pieces(participant: Participant) -> Path:
    # The phone keeps a clip until it is whole here, so a lost piece is only sent again.
    return Path(settings.UTHAN_CACHE) / "clips" / str(participant.pk)


def receive_piece(*, participant: Participant, uid: str, size: int, offset: int, piece: bytes) -> int:
    """Returns how many bytes are here: `size` once the clip is stored, or is not wanted."""
    _check(uid, size)
    if offset < 0 or offset + len(piece) > size:
        raise UserError("The piece lies outside its clip.")
    path = _pieces(participant) / f"{uid}-{size}.part"
    if Clip.objects.filter(study_id=participant.study_id, uid=uid).exists() or not may_keep(participant, uid):
        path.unlink(missing_ok=True)
        return size
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    with path.open("r+b") as partial:
        # Written at its place and not appended, so that a piece sent twice, or by two tabs, does no harm.
        if offset <= partial.seek(0, 2):
            partial.seek(offset)
            partial.write(piece)
        if (here := partial.seek(0, 2)) < size:
            return here
        partial.seek(0)
        store_clip(participant=participant, uid=uid, content=partial, size=size)
    with suppress(OSError):  # On Windows, while another request has it open.
        path.unlink()
    return size


def erase_clips(participant: Participant) -> None:
    delete_on_commit(participant.clips.values_list("file", flat=True))
    participant.clips.all().delete()
    transaction.on_commit(lambda: shutil.rmtree(_pieces(participant), ignore_errors=True))


def drop_abandoned_pieces() -> None:
    for path in Path(settings.UTHAN_CACHE).glob("clips/*/*.part"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _PIECES_KEPT:
                path.unlink()
