"""Jobs that move data in and out, and the clearing up after them."""

import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.exchange import uploads
from annotation.exchange.exporting import downloads
from annotation.exchange.importing.batches import clear_unfinished
from annotation.exchange.releases import recalling  # noqa: F401 (It registers its steps.)
from annotation.exchange.sheets import taking_out  # noqa: F401 (It registers answer sheets.)
from annotation.jobs.kinds import every, job_kind
from annotation.jobs.queueing import start_job
from annotation.jobs.running import Run
from annotation.models.items import Batch
from annotation.models.jobs import ACTIVE, Job
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.ranking.jobs import request_ranking
from annotation.records.withdrawal import Withdrawal, on_withdrawal
from annotation.takeout.taking import follow_up
from annotation.takeout.tasks import run_taking_out
from mtbias.messages import Message, joined

ROWS_IN_A_RESULT = 1000


@job_kind("import", label=_("Importing items"), lane="import")
def import_upload(run: Run) -> dict[str, Any]:
    """Takes `upload` (its token), and optionally `reading`, `columns`, `answers` and `options` for `import_items`."""
    from annotation.exchange.importing.items import Imported, import_items
    from annotation.exchange.importing.mapping import Choices
    from annotation.exchange.sheets.answers import import_answers

    def finished(imported: Imported) -> None:
        page = reverse("import-result", args=[run.study.slug, run.job.pk])
        run.checkpoint(result=imported.as_json(ROWS_IN_A_RESULT) | {"summary": imported.summary, "next": page})

    if not run.state.get("done"):
        upload = uploads.find_upload(study=run.study, token=run.params["upload"])
        table = upload.open(run.params.get("reading", {}))
        common: dict[str, Any] = {"study": run.study, "table": table, "by": run.job.by, "on_progress": run.progress}
        if "result" not in run.state:
            choices = Choices(**run.params.get("columns", {}))
            import_items(choices=choices, on_finish=finished, **run.params.get("options", {}), **common)
        if run.state["result"]["dry_run"]:
            return run.state["result"]
        answers = import_answers(**common).as_json(ROWS_IN_A_RESULT) if run.params.get("answers") else None
        with transaction.atomic():
            ranking = request_ranking(study=run.study, by=run.job.by).pk if run.state["result"]["added"] else None
            run.checkpoint(done=True, result=run.state["result"] | {"answers": answers, "ranking": ranking})
        upload.remove()
    return run.state["result"]


@job_kind("undo-import", label=_("Undoing an import"), lane="import")
def undo(run: Run) -> dict[str, Any]:
    """The API's name for taking out an import."""
    return run_taking_out(run, kind="import", number=run.params["batch"], retire=run.params.get("retire", False))


@job_kind("clear-imports", label=_("Clearing an unfinished import"), lane="import", routine=True)
def clear(run: Run) -> dict[str, Any]:
    clear_unfinished(study=run.study)
    follow_up(run.study)
    return {}


@job_kind("import-answers", label=_("Importing answers"), lane="import")
def import_answers_upload(run: Run) -> dict[str, Any]:
    """Takes `upload` (its token), and optionally `reading` and `version`."""
    from annotation.exchange.sheets.answers import import_answers
    from annotation.exchange.sheets.reading import expected_columns

    if "result" not in run.state:
        upload = uploads.find_upload(study=run.study, token=run.params["upload"])
        table = upload.open(run.params.get("reading", {}), expected_columns(run.study))
        imported = import_answers(
            study=run.study, table=table, version=run.params.get("version"), by=run.job.by, on_progress=run.progress
        )
        page = reverse("import-result", args=[run.study.slug, run.job.pk])
        run.checkpoint(result=imported.as_json(ROWS_IN_A_RESULT) | {"summary": imported.summary, "next": page})
        upload.remove()
    return run.state["result"]


@job_kind("export", label=_("Exporting"))
def export(run: Run) -> dict[str, Any]:
    from annotation.exchange.exporting.writing import export_study

    path, withdrawals = downloads.export_path(run.job), None
    while withdrawals != (withdrawals := downloads.erasures_in(run.study)):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            rows = export_study(study=run.study, path=path, by=run.job.by, on_progress=run.progress, **run.params)
        except FileNotFoundError:
            if withdrawals == downloads.erasures_in(run.study):
                raise  # Otherwise a withdrawal or a redaction took the half-written file away, and it is written again.
    return {
        "rows": rows,
        "bytes": path.stat().st_size,
        "withdrawals": withdrawals,
        "summary": Message("Exported {n:,} item(s).", n=rows)
        if run.params["rows"] == "items"
        else Message("Exported {n:,} answer(s).", n=rows),
        "next": reverse("export", args=[run.study.slug]),
    }


@job_kind("release", label=_("Freezing a release"), lane="release")
def release(run: Run) -> dict[str, Any]:
    """Takes any fields of `Options`."""
    from annotation.exchange.releases.freezing import freeze_release
    from annotation.exchange.releases.identifying import suspects_in, warning_about
    from annotation.exchange.releases.options import next_options

    options = next_options(run.study, **run.params)
    if "number" not in run.state:
        freeze_release(
            study=run.study,
            options=options,
            by=run.job.by,
            on_progress=run.progress,
            on_finish=lambda frozen: run.checkpoint(number=frozen.number),
        )
    number, suspects = run.state["number"], suspects_in(run.study, options)
    return {
        "number": number,
        "identifying": [one.item.pk for one in suspects],
        "summary": joined([Message("Froze release {n}.", n=number), warning_about(suspects) or ""]),
        "next": reverse("releases", args=[run.study.slug]),
    }


@on_withdrawal
def remove_exports(participant: Participant, withdrawal: Withdrawal) -> None:
    for study in withdrawal.studies:
        transaction.on_commit(partial(downloads.remove_exports, study.pk))


@every(60)
def clear_leftovers() -> None:
    busy = Job.objects.filter(lane__startswith="import:", state__in=ACTIVE)
    unfinished = Batch.objects.filter(complete=False).values("source__study")
    for study in Study.objects.filter(pk__in=unfinished).exclude(pk__in=busy.values("study")):
        start_job(kind="clear-imports", study=study, merge=True)
    awaited = {params.get("upload") for params in busy.values_list("params", flat=True)}
    _remove_old(
        (path for path in uploads.uploads_folder().glob("*/*") if path.name not in awaited), uploads.KEPT_SECONDS
    )
    _remove_old(downloads.exports_folder().glob("*/*"), downloads.KEPT_SECONDS)


def _remove_old(paths: Iterable[Path], seconds: float) -> None:
    for path in paths:
        with suppress(OSError):  # Gone already, or open on Windows; the next turn tries again.
            if time.time() - path.stat().st_mtime > seconds:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
