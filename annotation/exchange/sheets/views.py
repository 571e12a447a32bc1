from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.exchange.importing.forms import UploadForm
from annotation.exchange.uploads import save_upload
from annotation.jobs.queueing import start_job
from annotation.models.studies import Role, Study
from annotation.web.access import Request, body_limit, role_required


class SheetForm(UploadForm):
    sheet = forms.CharField(label=_("Sheet"), required=False, help_text=_("Only if the workbook has several."))
    version = forms.IntegerField(label=_("Questionnaire version on the sheets"), required=False, min_value=1)


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def answers_page(request: Request, study: Study) -> HttpResponse:
    data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = SheetForm(data, files, initial={"version": study.version})
    if form.is_valid():
        said = form.cleaned_data
        upload = save_upload(study=study, file=said["file"])
        params = {"upload": upload.token, "reading": {"sheet": said["sheet"]}, "version": said["version"]}
        job = start_job(kind="import-answers", study=study, params=params, by=request.user)
        return redirect("import-result", study.slug, job.pk)
    if study.version < 2:
        del form.fields["version"]
    context = {"form": form, "questions": study.design.questions if study.version else ()}
    return render(request, "workspace/exchange/answers.html", context)
