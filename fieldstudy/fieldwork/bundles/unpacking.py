"""Importing a bundle. Its records go in by the same door as a sync's, so the two may come in any order, and twice."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from typing import Any, BinaryIO

from annotation import audit
from annotation.answering.clips import store_clip, why_unwanted
from annotation.database import in_chunks
from annotation.jobs.running import Stopped
from annotation.models.media import Clip
from annotation.models.studies import Study
from annotation.numbering import was_restored
from annotation.records import delivery
from annotation.records.receiving import MOST_RECORDS, receive
from annotation.records.shapes import Incoming
from fieldstudy.fieldwork.bundles.format import ListedClip, Reader, read_header
from fieldstudy.fieldwork.bundles.strangers import stand_in_for
from fieldstudy.fieldwork.models.bundles import Bundle, Stage
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldStudy
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message

Receipt = dict[str, Any]
_TURN_SECONDS = 0.25
# Writers that wait for SQLite look again every tenth of a second, so a shorter gap may pass unseen.
_GAP_SECONDS = 0.12


def unpack(*, bundle: Bundle, on_progress: Progress = no_progress) -> Receipt:
    """Import the file or refuse it whole, and then delete it. Safe to run again if it was cut off.

    Everything that could refuse it is checked first. From then on it is `begun`, and goes in to the end: it cannot be
    cancelled, and `resume_begun` runs it again after a failure.
    """
    if bundle.stage not in (Stage.IMPORTED, Stage.REFUSED):
        try:
            with _opened(bundle) as file:
                bundle.phone, reader = _check(bundle.study, file)
                on_progress(0, None)
                bundle.begun = True
                bundle.save(update_fields=["begun"])
                bundle.receipt = _import(bundle.phone, reader, _unstoppable(on_progress))
            bundle.stage = Stage.IMPORTED
        except UserError as error:
            bundle.stage, bundle.error = Stage.REFUSED, error.message
        bundle.save(update_fields=["stage", "phone", "receipt", "error"])
        audit.record(by=bundle.by, action=f"bundle.{bundle.stage}", study=bundle.study, subject=bundle.name)
    bundle.path.unlink(missing_ok=True)
    if bundle.error:
        raise UserError("{name}: {error}", name=bundle.name, error=bundle.error)
    receipt: Receipt = bundle.receipt
    return receipt


def receipt_line(receipt: Receipt) -> str:
    """Such as "412 of 412 answers, 37 of 40 clips"."""
    counts = {"n": receipt["answers"], "m": receipt["of_answers"], "k": receipt["clips"], "total": receipt["of_clips"]}
    return Message("{n} of {m} answers, {k} of {total} clips", **counts)


def _unstoppable(on_progress: Progress) -> Progress:
    def report(done: int, total: int | None) -> None:
        with suppress(Stopped):
            on_progress(done, total)

    return report


def _opened(bundle: Bundle) -> BinaryIO:
    try:
        return bundle.path.open("rb")
    except FileNotFoundError:
        raise UserError("The server no longer has this upload. Send the bundle again.") from None


def _check(study: Study, file: BinaryIO) -> tuple[FieldPhone, Reader]:
    phones = FieldPhone.objects.filter(session__study=study, public_key=read_header(file).phone_key)
    reader = Reader(file, secret_key=FieldStudy.of(study).bundle_key)
    if holder := phones.first():
        return holder, reader
    if was_restored(study):
        return stand_in_for(study=study, public_key=reader.header.phone_key, records=reader.manifest.records), reader
    raise UserError("The bundle comes from a phone that is not enrolled in any of this study's field sessions.")


def _import(holder: FieldPhone, reader: Reader, on_progress: Progress) -> Receipt:
    study, records, listed = holder.session.study, reader.manifest.records, reader.manifest.clips
    total, receipts = len(records) + len(listed), []
    for done, taken in _in_turns(holder, records):
        receipts.append(taken)
        on_progress(done, total)
    withdrawn = set(study.participants.exclude(withdrawn_at=None).values_list("uid", flat=True))
    incoming = [Incoming.of(record) for record in records]
    dropped = {one for receipt in receipts for one in receipt.dropped}
    dropped |= {one.id for one in incoming if one.person in withdrawn and one.kind != "withdrawal"}
    held = {one for receipt in receipts for one in receipt.held} - dropped
    new = {one for receipt in receipts for one in receipt.stored} - dropped
    answers = _answers_among(incoming)

    refusals = {}
    for done, (clip, content) in enumerate(reader.clips(), start=len(records) + 1):
        on_progress(done, total)
        try:
            _store(holder, clip, content)
        except UserError as error:
            refusals[clip.id] = error.message
    missing = _not_here(study, listed)
    return {
        "session": holder.session.number,
        "phone": holder.slot,
        "answers": len(answers - held - dropped),
        "of_answers": len(answers),
        "new_answers": len(answers & new),
        "clips": len(listed) - len(missing),
        "of_clips": len(listed),
        "clips_left_on_phone": sum(not clip.included and clip.person not in withdrawn for clip in missing),
        "clips_refused": sorted({refusals[clip.id] for clip in missing if clip.id in refusals}),
        "other_records": len({one.id for one in incoming} - answers - held - dropped),
        "held": len(held),
        "withdrawn": len(dropped),
        "unknown_phone": holder.phone.stray,
    }


def _answers_among(incoming: Sequence[Incoming]) -> set[str]:
    """As the phone counts them: a skip is none, and an answer that was corrected or moved is one."""
    given = [one for one in incoming if one.kind == "answer" and one.id]
    replaced = {str(one.content.get("supersedes")) for one in given}
    return {one.id for one in given if one.content.get("status", "answered") == "answered"} - replaced


def _in_turns(holder: FieldPhone, records: Sequence[Any]) -> Iterator[tuple[int, delivery.Receipt]]:
    """A day's records go in together. More would hold up every sync, so they take turns with the phones."""
    done, size = 0, MOST_RECORDS if len(records) <= MOST_RECORDS else 200
    while turn := records[done : done + size]:
        started = time.monotonic()
        # Read again, since a new version may have been published meanwhile.
        study = Study.objects.get(pk=holder.session.study_id)
        receipt = receive(study=study, records=turn, via="bundle", phone=holder.phone)
        done += len(turn)
        fitting = int(size * _TURN_SECONDS / max(time.monotonic() - started, 0.001))
        size = max(50, min(fitting, 2 * size, MOST_RECORDS))
        yield done, receipt
        if done < len(records):
            time.sleep(_GAP_SECONDS)


def _store(holder: FieldPhone, clip: ListedClip, content: bytes) -> None:
    if holder.phone.stray:
        raise UserError("Recordings are taken once the phone is trusted. Keep this bundle until then.")
    if holder.phone.revoked:
        raise UserError("The phone has been revoked.")
    study = holder.session.study
    participant = study.participants.filter(uid=clip.person, session_key=holder.session.key).first()
    if participant is None:
        raise UserError("A recording is of someone who is not enrolled in this session.")
    if reason := why_unwanted(participant=participant, uid=clip.id):
        raise UserError(reason)
    if not store_clip(participant=participant, uid=clip.id, content=BytesIO(content), size=len(content)):
        raise UserError("A recording is of someone who has not consented to being recorded.")


def _not_here(study: Study, listed: Sequence[ListedClip]) -> list[ListedClip]:
    here: set[str] = set()
    for chunk in in_chunks([clip.id for clip in listed]):
        here.update(Clip.objects.filter(study=study, uid__in=chunk).values_list("uid", flat=True))
    return [clip for clip in listed if clip.id not in here]
