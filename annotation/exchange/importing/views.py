from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.exchange.importing.forms import ReadingForm, UploadForm
from annotation.exchange.uploads import find_upload, save_upload
from annotation.jobs.queueing import start_job
from annotation.models.items import Batch
from annotation.models.jobs import ACTIVE, State
from annotation.models.studies import Role, Study
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_on
from annotation.web.translating import in_words
from mtbias.errors import UserError

_RECENT = 20


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def import_page(request: Request, study: Study) -> HttpResponse:
    from annotation.exchange.importing.batches import imports_of, is_answered

    form = UploadForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        return redirect("import-preview", study.slug, save_upload(study=study, file=form.cleaned_data["file"]).token)
    batches = imports_of(study).select_related("source", "by")[:_RECENT]
    sizes = study.items.filter(batch__in=[batch.pk for batch in batches]).values_list("batch").annotate(Count("pk"))
    counts = dict(sizes)
    context = {
        "form": form,
        "imports": [(batch, counts.get(batch.pk, 0), is_answered(batch)) for batch in batches],
        "jobs": study.jobs.filter(kind__in=["import", "undo-import"], state__in=ACTIVE),
    }
    return render(request, "workspace/exchange/import.html", context)


@role_required(Role.RESEARCHER)
def preview_page(request: Request, study: Study, token: str) -> HttpResponse:
    from annotation.exchange.importing.preview import Preview

    try:
        upload = find_upload(study=study, token=token)
    except UserError as error:
        messages.error(request, in_words(error))
        return redirect("import", study.slug)
    reading = ReadingForm(request.GET)
    options = reading.cleaned_data if reading.is_valid() else {}
    chosen = request.POST if request.method == "POST" else request.GET if "text" in request.GET else None
    preview = Preview(study, upload, options, chosen)
    reading.offer_sheets(preview.sheets)
    reading.data = {**request.GET.dict(), "sheet": preview.sheet}
    if request.method == "POST" and (form := preview.form) and form.is_valid():
        with errors_on(form):
            params = preview.job_params(dry_run="dry_run" in request.POST)
            job = start_job(kind="import", study=study, params=params, by=request.user)
            return redirect("import-result", study.slug, job.pk)
    return render(request, "workspace/exchange/preview.html", {"preview": preview, "reading": reading})


@role_required(Role.RESEARCHER)
def result_page(request: Request, study: Study, number: int) -> HttpResponse:
    job = get_object_or_404(study.jobs, pk=number, kind__in=["import", "import-answers"])
    if request.method == "POST" and job.result.get("dry_run"):
        params = job.params | {"options": job.params["options"] | {"dry_run": False}}
        real = start_job(kind="import", study=study, params=params, by=request.user, merge=True)
        return redirect("import-result", study.slug, real.pk)
    context = {
        "job": job,
        "result": job.result if job.state == State.DONE else None,
        "ranking": study.jobs.filter(pk=job.result.get("ranking")).first(),
        "choices_url": _choices_url(study, job.params) if job.kind == "import" else None,
    }
    return render(request, "workspace/exchange/result.html", context)


def _choices_url(study: Study, params: dict[str, Any]) -> str:
    """The preview, filled in as it was."""
    chosen = params.get("reading", {}) | params.get("columns", {}) | params.get("options", {})
    query = {name: value for name, value in chosen.items() if value is not None and value is not False}
    return f"{reverse('import-preview', args=[study.slug, params['upload']])}?{urlencode(query, doseq=True)}"


@require_POST
@role_required(Role.RESEARCHER)
def undo(request: Request, study: Study, number: int) -> HttpResponse:
    batch = get_object_or_404(Batch, source__study=study, pk=number, method="import")
    return redirect(start_job(kind="undo-import", study=study, params={"batch": batch.pk}, by=request.user, merge=True))
