"""Getting a bundle's bytes onto the server: all at once, or in pieces over a link that keeps breaking."""

import os
import shutil
from datetime import timedelta
from typing import IO, Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from annotation.jobs.queueing import retry_job, start_job
from annotation.models.accounts import User
from annotation.models.jobs import ACTIVE, Job
from annotation.models.studies import Study
from fieldstudy.fieldwork.models.bundles import Bundle, Stage
from mtbias.errors import UserError
from mtbias.messages import Message

ABANDONED_AFTER = timedelta(days=7)


class WrongOffset(UserError):
    """The piece does not start where the last one ended. `describe` says where that is."""


def begin_upload(*, study: Study, name: str, size: int, fingerprint: str = "", by: User | None) -> Bundle:
    """An upload to add pieces to: the one that was cut off, if this user began one with the same fingerprint."""
    if size <= 0:
        raise UserError("The file is empty. Copy it from the phone again.")
    if size > settings.UTHAN_MAX_UPLOAD_BYTES:
        sizes = {"size": round(size / 2**20), "limit": round(settings.UTHAN_MAX_UPLOAD_BYTES / 2**20)}
        raise UserError("The bundle is too large: {size:,} MB, and the limit here is {limit:,} MB.", **sizes)
    same = {"size": size, "fingerprint": _printable(fingerprint)[:128], "by": by, "stage": Stage.UPLOADING}
    earlier = study.bundles.filter(**same).first() if fingerprint else None
    return earlier or study.bundles.create(name=_printable(name)[:200], **same)


def offset_of(bundle: Bundle) -> int:
    if bundle.stage != Stage.UPLOADING:
        return bundle.size
    return bundle.path.stat().st_size if bundle.path.exists() else 0


@transaction.atomic
def add_piece(*, bundle: Bundle, offset: int, content: bytes) -> Bundle:
    """Append a piece. The last one starts the job that unpacks the bundle."""
    # Locked, so that a piece sent twice at once is written once.
    bundle = Bundle.objects.select_for_update().get(pk=bundle.pk)
    if bundle.stage != Stage.UPLOADING or offset != offset_of(bundle):
        raise WrongOffset(
            Message("The upload continues from byte {n}, not {number}.", n=offset_of(bundle), number=offset)
        )
    if offset + len(content) > bundle.size:
        raise UserError("That is more than the {n:,} bytes that the upload announced.", n=bundle.size)
    bundle.path.parent.mkdir(parents=True, exist_ok=True)
    with bundle.path.open("ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    bundle.touched_at = timezone.now()
    bundle.save(update_fields=["touched_at"])
    return queue_unpacking(bundle) if offset + len(content) == bundle.size else bundle


def take_file(*, study: Study, file: IO[bytes], name: str, size: int, by: User | None) -> Bundle:
    """Store a whole bundle, for `queue_unpacking` or a command's own job."""
    bundle = begin_upload(study=study, name=name, size=size, by=by)
    bundle.path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with bundle.path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())
    except OSError:
        discard(bundle)
        raise
    return bundle


@transaction.atomic
def queue_unpacking(bundle: Bundle) -> Bundle:
    bundle.stage = Stage.WAITING
    bundle.job = start_job(kind="unpack-bundle", study=bundle.study, params={"bundle": bundle.pk}, by=bundle.by)
    bundle.save(update_fields=["stage", "job"])
    return bundle


def describe(bundle: Bundle) -> dict[str, Any]:
    """What a program that uploads is told."""
    return {
        "id": bundle.uid,
        "name": bundle.name,
        "size": bundle.size,
        "offset": offset_of(bundle),
        "stage": bundle.stage,
        "job": bundle.job_id,
        "receipt": bundle.receipt or None,
        "error": bundle.error or None,
    }


def discard(bundle: Bundle) -> None:
    path = bundle.path
    bundle.delete()
    transaction.on_commit(lambda: path.unlink(missing_ok=True))


def discard_idle(*, idle: timedelta, study: Study | None = None) -> None:
    """Drop files that nothing is working on. Whoever uploaded one still has it, and can send it again."""
    kept = Bundle.objects.filter(**({"study": study} if study else {}), touched_at__lte=timezone.now() - idle)
    stuck = kept.filter(stage=Stage.WAITING).exclude(job__state__in=ACTIVE)
    stuck = stuck.exclude(begun=True, touched_at__gt=timezone.now() - ABANDONED_AFTER)
    for bundle in [*kept.filter(stage=Stage.UPLOADING), *stuck]:
        discard(bundle)


def resume_begun() -> None:
    """Finish bundles that a failure left partly in."""
    unfinished = Bundle.objects.filter(begun=True, stage=Stage.WAITING)
    for job in Job.objects.filter(pk__in=unfinished.values("job")).exclude(state__in=ACTIVE):
        retry_job(job=job)


def _printable(text: str) -> str:
    return "".join(letter for letter in text if letter.isprintable() or letter in "\u200c\u200d")
