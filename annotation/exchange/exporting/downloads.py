"""Export files that wait to be downloaded. They go after a week, and as soon as anything is erased."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.conf import settings

from annotation.exchange.exporting.formats import FORMATS, ITEMS, check_format
from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.jobs import Job, State
from annotation.models.revisions import Revision
from annotation.models.studies import Study
from annotation.quality.filters import ItemFilter
from annotation.quality.methods import MAJORITY
from annotation.records.news import withdrawals_so_far

KEPT_SECONDS = 7 * 24 * 3600


def start_export(
    *,
    study: Study,
    format: str = "jsonl",
    rows: str = ITEMS,
    labels: str = MAJORITY,
    filters: Mapping[str, Any] | None = None,
    by: User | None = None,
) -> Job:
    check_format(format, rows)
    wanted = ItemFilter.from_params(filters or {}).as_params()
    params = {"format": format, "rows": rows, "labels": labels, "filters": wanted}
    return start_job(kind="export", study=study, params=params, by=by)


def exports_folder() -> Path:
    return settings.UTHAN_CACHE / "exports"


def export_path(job: Job) -> Path:
    return exports_folder() / str(job.study_id) / f"{job.pk}{FORMATS[job.params['format']].suffix}"


def download_name(job: Job) -> str:
    return f"{job.study.slug}-{job.params['rows']}-{job.created_at:%Y-%m-%d}{export_path(job).suffix}"


def ready_file(job: Job) -> Path | None:
    """None until the job is done, and again once its file has gone."""
    if job.kind != "export" or job.state != State.DONE or not export_path(job).is_file():
        return None
    # Removing the files is not enough: this one may have been half-written at the time.
    return None if job.result["withdrawals"] != erasures_in(job.study) else export_path(job)


def erasures_in(study: Study) -> int:
    """Withdrawals and redactions so far."""
    redacted = Revision.objects.filter(item__study=study).exclude(erased=[])
    return withdrawals_so_far(study) + redacted.count()


withdrawals_in = erasures_in


def remove_exports(study_id: int) -> None:
    shutil.rmtree(exports_folder() / str(study_id), ignore_errors=True)
