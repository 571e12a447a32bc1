from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotation.exchange.importing.forms import ReadingForm, UploadForm
from annotation.exchange.uploads import find_upload, save_upload
from annotation.jobs.queueing import start_job
from annotation.models.jobs import ACTIVE, State
from annotation.models.studies import Role, Study
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_on
from annotation.web.translating import in_words
from mtbias.errors import UserError


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def import_page(request: Request, study: Study) -> HttpResponse:
    from annotation.exchange.importing.batches import earlier_imports

    form = UploadForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        return redirect("import-preview", study.slug, save_upload(study=study, file=form.cleaned_data["file"]).token)
    context = {
        "form": form,
        "jobs": study.jobs.filter(kind__in=["import", "undo-import", "take-out"], state__in=ACTIVE),
        **earlier_imports(study, request.GET.get("page")),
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
    # A link fills the page in, as the one back from a trial does.
    sent = request.POST if request.method == "POST" else request.GET
    reading = ReadingForm(request.GET.dict() | sent.dict())
    options = reading.cleaned_data if reading.is_valid() else {}
    submitting = request.method == "POST" and "again" not in sent and reading.is_valid()
    preview = Preview(study, upload, options, sent if "text" in sent or submitting else None, submitting)
    reading.offer_sheets(preview.sheets)
    reading.data = {**reading.data, "sheet": preview.sheet or reading.data.get("sheet", "")}
    if submitting and (form := preview.form) and form.is_valid():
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
    chosen["answers"] = params.get("answers")
    chosen.pop("names", None)
    query = {name: value for name, value in chosen.items() if value is not None and value is not False}
    return f"{reverse('import-preview', args=[study.slug, params['upload']])}?{urlencode(query, doseq=True)}"
