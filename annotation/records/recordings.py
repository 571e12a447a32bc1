"""Whose a recording is: it follows the last record that names it, and is erased with that record (rule 9)."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.database import in_chunks
from annotation.design.values import CLIP_ID
from annotation.models.media import Clip, ClipClaim
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.records.delivery import Delivery
from annotation.records.shapes import Incoming


def speaker_of(*, uid: str, sent_for: Participant) -> Participant | None:
    """Whose recording this is, whoever it was sent for. None if it has been erased."""
    claim = ClipClaim.objects.filter(study=sent_for.study_id, uid=uid).select_related("participant").first()
    speaker = claim.participant if claim else sent_for
    return None if speaker is None or speaker.withdrawn_at else speaker


def follow_records(delivery: Delivery, records: Iterable[Incoming]) -> None:
    """File each recording under whoever the records give it to, whether or not it has arrived."""
    naming = [record for record in records if '"clip"' in record.payload]
    if not naming:
        return
    stored, dropped = set(delivery.receipt.stored), set(delivery.receipt.dropped)
    last: dict[str, Incoming] = {}
    # A recording is moved only on the phone that made it, so that phone's counter gives the order.
    for record in sorted((one for one in naming if one.id in stored or one.id in dropped), key=_place):
        last |= dict.fromkeys(_clips_in(record.content), record)
    erased = []
    for uid, record in last.items():
        speaker = None if record.id in dropped else delivery.people.get(record.person)
        if _claim(delivery, uid, record, speaker) and speaker is None:
            erased.append(uid)
    _erase(delivery.study, erased)


def erase_recordings_of(*, study: Study, record_ids: Collection[str]) -> None:
    """Erase the recordings that belong to these records, and refuse them if they come again."""
    for chunk in in_chunks(list(record_ids)):
        _erase(study, list(study.clip_claims.filter(record_id__in=chunk).values_list("uid", flat=True)))


def erase_recordings_by(participant: Participant) -> None:
    claimed = ClipClaim.objects.filter(participant=participant).values_list("uid", flat=True)
    # Pieces lie under whoever they were sent for. One that is somebody else's is only sent again.
    begun = (path.name.rpartition("-")[0] for path in pieces_folder(participant).glob("*.part"))
    transaction.on_commit(partial(_delete_pieces, set(begun)))
    _erase(participant.study, [*claimed, *participant.clips.values_list("uid", flat=True)])


def pieces_folder(sent_for: Participant) -> Path:
    # The phone keeps a clip until it is whole here, so a lost piece is only sent again.
    return Path(settings.UTHAN_CACHE) / "clips" / str(sent_for.pk)


def _clips_in(content: dict[str, Any]) -> list[str]:
    values = content.get("values")
    holders = [content, *(values.values() if isinstance(values, dict) else ())]
    named = (holder.get("clip") for holder in holders if isinstance(holder, dict))
    return [uid for uid in named if isinstance(uid, str) and CLIP_ID.fullmatch(uid)]


def _place(record: Incoming) -> int:
    seq = record.content.get("seq")
    return seq if type(seq) is int and 0 <= seq < 2**53 else 0


def _claim(delivery: Delivery, uid: str, record: Incoming, speaker: Participant | None) -> bool:
    """Returns whether the record has the last word on the recording."""
    study = delivery.study
    claim = study.clip_claims.select_for_update().filter(uid=uid).first()
    clip = study.clips.filter(uid=uid).first()
    holder = claim.participant if claim else clip.participant if clip else None
    if holder and not delivery.speaks_for(holder):
        return False
    if (claim or clip) and not delivery.may_move and not (holder and holder.uid == record.person):
        return False
    if claim and 0 < _place(record) < claim.seq:
        return False
    fields = {"record_id": record.id, "participant": speaker, "seq": max(_place(record), claim.seq if claim else 0)}
    ClipClaim.objects.update_or_create(study=study, uid=uid, defaults=fields)
    if speaker and clip:
        Clip.objects.filter(pk=clip.pk).update(participant=speaker)
    return True


def _erase(study: Study, uids: list[str]) -> None:
    for chunk in in_chunks(uids):
        study.clip_claims.filter(uid__in=chunk).update(participant=None)
        clips = study.clips.filter(uid__in=chunk)
        for name in clips.values_list("file", flat=True):
            transaction.on_commit(partial(default_storage.delete, name))
        clips.delete()
    if uids:
        transaction.on_commit(partial(_delete_pieces, set(uids)))


def _delete_pieces(uids: set[str]) -> None:
    for path in Path(settings.UTHAN_CACHE).glob("clips/*/*.part") if uids else ():
        if path.name.rpartition("-")[0] in uids:
            with suppress(OSError):  # On Windows, while a request has it open.
                path.unlink()
