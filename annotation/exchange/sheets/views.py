from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.design.types import BEST_WORST, MULTI, PAIR, SPANS
from annotation.exchange.importing.forms import UploadForm
from annotation.exchange.uploads import find_upload, save_upload
from annotation.jobs.queueing import start_job
from annotation.models.studies import Role, Study
from annotation.web.access import Request, body_limit, role_required
from annotation.web.translating import in_words
from mtbias.errors import UserError

PREVIEWED_ROWS = 10_000
_LISTED_ROWS = 200
_HOW_TO_TYPE = {
    MULTI: _("several, with commas between them"),
    PAIR: "A, B",
    BEST_WORST: _("The best and then the worst, like B D."),
    SPANS: _("The marked words, with | between them."),
}


class ChoicesForm(forms.Form):
    sheet = forms.CharField(label=_("Sheet"), required=False, help_text=_("Only if the workbook has several."))
    version = forms.IntegerField(label=_("Questionnaire version on the sheets"), required=False, min_value=1)


class SheetForm(ChoicesForm, UploadForm):
    pass


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def answers_page(request: Request, study: Study) -> HttpResponse:
    if "upload" in request.GET:
        return _preview(request, study)
    data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = SheetForm(data, files, initial={"version": study.version})
    if form.is_valid():
        said = form.cleaned_data
        chosen = {name: said[name] for name in ChoicesForm.base_fields if said[name]}
        token = save_upload(study=study, file=said["file"]).token
        return redirect(f"{request.path}?{urlencode({'upload': token, **chosen})}")
    if study.version < 2:
        del form.fields["version"]
    questions = study.design.questions if study.version else ()
    context = {
        "form": form,
        "questions": [(question, _HOW_TO_TYPE.get(question.kind)) for question in questions],
        "page": Paginator(study.answer_sheets.select_related("by").order_by("-pk"), 30).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "workspace/exchange/answers.html", context)


def _preview(request: Request, study: Study) -> HttpResponse:
    from annotation.exchange.sheets.answers import import_answers
    from annotation.exchange.sheets.reading import expected_columns

    try:
        upload = find_upload(study=study, token=request.GET["upload"])
    except UserError as error:
        messages.error(request, in_words(error))
        return redirect("import-answers", study.slug)
    choices = ChoicesForm(request.GET)
    chosen = choices.cleaned_data if choices.is_valid() else {}
    reading, version = {"sheet": chosen.get("sheet", "")}, chosen.get("version")
    if request.method == "POST":
        params = {"upload": upload.token, "reading": reading, "version": version}
        job = start_job(kind="import-answers", study=study, params=params, by=request.user, merge=True)
        return redirect("import-result", study.slug, job.pk)
    context: dict[str, Any] = {"upload": upload}
    try:
        table = upload.open(reading, expected_columns(study))
        tried = import_answers(study=study, table=table, version=version, dry_run=True, most_rows=PREVIEWED_ROWS)
    except UserError as error:
        context["error"] = error.message
    else:
        context |= {"result": tried.as_json(_LISTED_ROWS), "newcomers": tried.new_people}
        context["cut_short"] = tried.rows == PREVIEWED_ROWS and PREVIEWED_ROWS
    return render(request, "workspace/exchange/answers_preview.html", context)
