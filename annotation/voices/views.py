import csv
from itertools import islice
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.answering.voices import LARGEST_VOICE
from annotation.exchange.layout import guard_formula
from annotation.models.studies import Role, Study
from annotation.studies.drafts import working_design
from annotation.voices import recordings
from annotation.voices.coverage import recorded_keys
from annotation.voices.queue import Line, unrecorded, wording_lines
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import back, errors_as_messages
from annotation.web.many_files import many_files
from mtbias.errors import UserError


def _language(request: Request, study: Study) -> str:
    """Of the wording to record; empty for the items."""
    language = request.GET.get("lang", "")
    if language and language not in working_design(study).languages:
        raise Http404
    return language


@many_files
@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def voices_page(request: Request, study: Study) -> HttpResponse:
    uploaded = None
    if request.method == "POST":
        with errors_as_messages(request):
            uploaded = recordings.upload_recordings(study=study, files=request.FILES.getlist("files"), by=request.user)
    keys = recorded_keys(study)
    wording = {code: wording_lines(study, code) for code in working_design(study).languages}
    items = study.items.filter(needs__gt=0).aggregate(total=Count("pk"), done=Count("voiced"))
    sets: list[dict[str, Any]] = [{"language": ""} | items]
    for code, lines in wording.items():
        sets.append({"language": code, "done": sum(line.key in keys for line in lines), "total": len(lines)})
    page = Paginator(study.voices.order_by("-pk"), 20).get_page(request.GET.get("page"))
    in_use = {line.key for lines in wording.values() for line in lines}
    rows = [(voice, Line(voice.text, voice.item_id).name, bool(voice.item_id) or voice.key in in_use) for voice in page]
    context = {"sets": sets, "page": page, "rows": rows, "uploaded": uploaded}
    return render(request, "workspace/voices/voices.html", context)


@role_required(Role.RESEARCHER)
def record(request: Request, study: Study) -> HttpResponse:
    """The next line of the queue after those skipped, or with `again` one that has a recording already."""
    language, again, line = _language(request, study), request.GET.get("again"), None
    with errors_as_messages(request):
        if name := request.POST.get("line", again):
            line = recordings.Lines(study).named(name)
        if request.method == "POST":
            _save(request, study, line)
            return redirect("voices", study.slug) if again else redirect(request.get_full_path())
    skipped = int(skip) if (skip := request.GET.get("skip", "")).isdecimal() and len(skip) < 5 else 0
    line = line or next(islice(unrecorded(study, language), skipped, None), None)
    context = {"line": line, "shown_language": language, "skipped": skipped, "again": again}
    return render(request, "workspace/voices/record.html", context)


def _save(request: Request, study: Study, line: Line | None) -> None:
    if line is None or not (files := request.FILES.getlist("audio")):
        raise UserError("Record it, or choose a file, before you save.")
    recordings.record_line(study=study, line=line, content=files[0].read(LARGEST_VOICE + 1), by=request.user)


@role_required(Role.RESEARCHER)
def script(request: Request, study: Study) -> HttpResponse:
    """What is still to be read, and the name to give each file, for recording elsewhere."""
    language = _language(request, study)
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    name = f"{study.slug}-script-{language or 'items'}.csv"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    lines = enumerate(islice(unrecorded(study, language), recordings.MOST_FILES), 1)
    rows = [(f"{number:04}-{line.name}", guard_formula(line.text)) for number, line in lines]
    csv.writer(response).writerows([("file", "text"), *rows])
    return response


@role_required(Role.RESEARCHER)
@require_POST
def delete(request: Request, study: Study, number: int) -> HttpResponse:
    recordings.delete_recording(voice=get_object_or_404(study.voices, pk=number), by=request.user)
    messages.success(request, _("The recording is deleted."))
    return back(request, "voices", study.slug)
