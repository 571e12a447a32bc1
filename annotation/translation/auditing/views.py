from collections.abc import Iterable

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from annotation.models.studies import Role, Study
from annotation.translation.auditing import checking
from annotation.translation.auditing.forms import DIRECTIONS, AuditForm, SentencesForm
from annotation.translation.sets import checks_translations
from annotation.translation.views import start_judging
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_on
from annotation.web.translating import in_words
from mtbias.messages import Message


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def audit(request: Request, study: Study) -> HttpResponse:
    if not checks_translations(study):
        raise Http404
    form = AuditForm(*((request.POST, request.FILES) if request.method == "POST" else ()), user=request.user)
    if form.is_valid():
        with errors_on(form):
            if "lines" not in request.POST:
                return start_judging(request, study, form)
            chosen = form.audit_set()
            return _text_file(f"audit-{chosen.direction}.txt", chosen.sources)
    return render(request, "workspace/translation/audit.html", {"form": form})


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def check(request: Request, study: Study) -> HttpResponse:
    """The page of a study in which speakers check the audit's sentences."""
    if not checking.checks_the_audit(study):
        raise Http404
    if (direction := request.GET.get("rejected")) in dict(DIRECTIONS):
        return _text_file(f"rejected-{direction}.txt", checking.rejected_lines(study, direction))
    form = SentencesForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form):
            added = checking.add_sentences(study=study, audit_set=form.audit_set(), by=request.user)
            said = Message(
                "Sentences added: {n:,}. There already: {repeats:,}.", n=added.added, repeats=added.duplicates
            )
            messages.success(request, in_words(said))
            return redirect("audit-check", study.slug)
    rows = [(direction, name, checking.verdicts_in(study, direction)) for direction, name in DIRECTIONS]
    return render(
        request, "workspace/translation/audit_check.html", {"form": form, "rows": rows, "enough": checking.ENOUGH}
    )


def _text_file(name: str, lines: Iterable[str]) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(
        "".join(f"{line}\n" for line in lines), content_type="text/plain; charset=utf-8", headers=headers
    )
