"""Participants' recordings, which arrive in pieces and are kept only with consent."""

import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.answering.audio import save_audio
from annotation.answering.tracks import HasVideo
from annotation.design.values import CLIP_ID
from annotation.models.media import Clip, ClipClaim
from annotation.models.people import Participant
from annotation.records.consent import allows_recordings
from annotation.records.recordings import pieces_folder, speaker_of
from mtbias.errors import UserError

LARGEST_CLIP = 50 * 2**20
LARGEST_PIECE = 4 * 2**20
_PIECES_KEPT = 90 * 24 * 3600


class NoConsentYet(UserError):
    """Not a refusal: the phone keeps the recording, and sends the consent first."""


def _speaker(sent_for: Participant, uid: str, consent: str = "") -> Participant:
    """Whoever the recording is to be kept for. `consent` is the last that the phone knows of theirs."""
    speaker = speaker_of(uid=uid, sent_for=sent_for)
    if speaker is None:
        raise UserError("A recording is of someone who has withdrawn.")
    allowed = allows_recordings(speaker)
    # A spoken consent is kept as its proof, even where it refuses other recording.
    if allowed or speaker.consents.filter(clip=uid).exists():
        return speaker
    if allowed is None or not set(consent.split()) <= set(speaker.consents.values_list("record_id", flat=True)):
        raise NoConsentYet("A recording is of someone whose consent to being recorded has not arrived.")
    raise UserError("A recording is of someone who has not consented to being recorded.")


def why_unwanted(*, participant: Participant, uid: str) -> str:
    """Why a recording that was sent for `participant` cannot be kept; empty if it can."""
    try:
        _speaker(participant, uid)
    except UserError as error:
        return error.message
    return ""


def store_clip(*, participant: Participant, uid: str, content: IO[bytes], size: int) -> Clip | None:
    """Keep a whole recording, once. None if its speaker has withdrawn or does not consent, or if it is a film."""
    _check(uid, size)
    if clip := Clip.objects.filter(study_id=participant.study_id, uid=uid).first():
        return clip
    try:
        name, content_type = save_audio(f"clips/{participant.study_id}", content)
    except HasVideo:
        return None
    clip, size = None, default_storage.size(name)
    try:
        with suppress(UserError), transaction.atomic():
            # Locked, so that neither a withdrawal nor a move that is under way has a recording slip in behind it.
            Participant.objects.select_for_update(no_key=True).get(pk=_speaker(participant, uid).pk)
            ClipClaim.objects.select_for_update().filter(study=participant.study_id, uid=uid).first()
            speaker = _speaker(Participant.objects.get(pk=participant.pk), uid)
            fields = {"participant": speaker, "file": name, "content_type": content_type, "size": size}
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


def receive_piece(
    *, participant: Participant, uid: str, size: int, offset: int, piece: bytes, consent: str = ""
) -> int:
    """Returns how many bytes are here: `size` once the clip is stored, or is not wanted."""
    _check(uid, size)
    if offset < 0 or offset + len(piece) > size:
        raise UserError("The piece lies outside its clip.")
    path = pieces_folder(participant) / f"{uid}-{size}.part"
    if Clip.objects.filter(study_id=participant.study_id, uid=uid).exists() or _is_refused(participant, uid, consent):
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


def _is_refused(participant: Participant, uid: str, consent: str) -> bool:
    try:
        _speaker(participant, uid, consent)
    except NoConsentYet:
        raise
    except UserError:
        return True
    return False


def drop_abandoned_pieces() -> None:
    for path in Path(settings.UTHAN_CACHE).glob("clips/*/*.part"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _PIECES_KEPT:
                path.unlink()
