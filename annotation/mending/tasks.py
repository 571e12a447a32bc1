"""A redaction's reach into what no feature below knows how to erase."""

import json
import shutil
import time
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.answering.voices import delete_voices
from annotation.exchange.exporting.downloads import remove_exports
from annotation.exchange.uploads import uploads_folder
from annotation.items.redacting import Redaction, on_redaction
from annotation.jobs.kinds import job_kind
from annotation.jobs.running import Run
from annotation.mending import purging
from annotation.models.items import Batch
from annotation.models.jobs import ACTIVE
from annotation.models.media import Voice
from annotation.models.quality import Snapshot
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.keys import text_digest


@job_kind(purging.JOB, label=_("Clearing redacted words from the database"), lane=purging.JOB)
def purge(run: Run) -> dict[str, Any]:
    for _try in range(20):
        if purging.purge():
            return {}
        time.sleep(3)
    raise UserError("The database was too busy, or the disk too full, to be rewritten. Try again.")


@on_redaction
def erase_what_was_derived(redaction: Redaction) -> None:
    keys = [text_digest(text) for text in redaction.replaced]
    delete_voices(Voice.objects.filter(Q(item__in=redaction.item_ids) | Q(study__in=redaction.studies, key__in=keys)))
    Snapshot.objects.filter(study__in=redaction.studies).delete()
    for study in redaction.studies:
        transaction.on_commit(partial(remove_exports, study.pk))
        awaited = {
            params.get("upload") for params in study.jobs.filter(state__in=ACTIVE).values_list("params", flat=True)
        }
        for upload in (uploads_folder() / str(study.pk)).glob("*"):
            if upload.name not in awaited:
                transaction.on_commit(partial(shutil.rmtree, upload, ignore_errors=True))


@on_redaction
def erase_quotations(redaction: Redaction) -> None:
    for study in redaction.studies:
        redaction.rewrite(study.jobs.exclude(state__in=ACTIVE), "params", "checkpoint", "result", "error", log=True)
        redaction.rewrite(Batch.objects.filter(source__study=study), "details", log=True)
        redaction.rewrite(study.audit_entries.all(), "subject", "details", log=True)


@on_redaction
def erase_from_held_records(redaction: Redaction) -> None:
    for study in redaction.studies:
        for held in study.held_records.all():
            record = _answer_in(held.payload)
            if record.get("item") in redaction.item_ids:
                record["values"] = redaction.block_out(record.get("values"))
                held.payload = json.dumps(record, sort_keys=True, separators=(",", ":"))
                held.reason = redaction.in_a_log(held.reason)
                held.save(update_fields=["payload", "reason"])


def _answer_in(payload: str) -> dict[str, Any]:
    try:
        record = json.loads(payload)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


@on_redaction
def point_to_backups(redaction: Redaction) -> None:
    """One may be the only copy of some answers, so deleting it is left to a person."""
    if kept := list((settings.UTHAN_HOME / "backups").glob("*.zip")):
        said = Message("Uthan's own backups folder has {n} earlier backup(s), for an admin to replace.", n=len(kept))
        redaction.notes.append(said)
