from importlib.util import find_spec

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from annotation.exchange.uploads import save_upload
from annotation.jobs.queueing import start_job
from annotation.labelstudio import server, tasks
from annotation.labelstudio.consent import annotators, note_consent
from annotation.labelstudio.forms import ImportForm, PushForm, ServerForm
from annotation.models.studies import Role, Study
from annotation.quality.filters import ItemFilter
from annotation.web.access import Request, admin_required, body_limit, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from annotation.web.translating import in_words


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def overview(request: Request, study: Study) -> HttpResponse:
    action, address = request.POST.get("action"), server.current_address()
    push_form = PushForm(request.POST if action == "push" else None, study=study)
    import_form = ImportForm(request.POST, request.FILES) if action == "import" else ImportForm()
    if not address:
        del import_form.fields["project"]
    if action == "pull":
        start_job(kind=tasks.PULL, study=study, by=request.user, merge=True)
    elif push_form.is_valid():
        said = push_form.cleaned_data
        params = {"limit": said["limit"], "scores": said["scores"], "filters": ItemFilter.from_params(said).as_params()}
        start_job(kind=tasks.PUSH, study=study, params=params, by=request.user, merge=True)
    elif import_form.is_valid():
        _start_import(request, study, import_form)
    else:
        context = {
            "address": address,
            "push_form": push_form,
            "import_form": import_form,
            "projects": study.label_studio_projects.exclude(number=None).order_by("pk"),
            "annotators": annotators(study),
            "job": study.jobs.filter(kind__in=tasks.KINDS).order_by("pk").last(),
        }
        return render(request, "workspace/labelstudio/overview.html", context)
    return redirect("label-studio", study.slug)


def _start_import(request: Request, study: Study, form: ImportForm) -> None:
    said = form.cleaned_data
    if said["file"]:
        params = {"upload": save_upload(study=study, file=said["file"]).token, "config": said["config"]}
    else:
        params = {"project": said["project"]}
    params["options"] = {"take_questions": said["take_questions"], "renamed": said["match"]}
    start_job(kind=tasks.IMPORT, study=study, params=params, by=request.user)


@require_safe
@role_required(Role.RESEARCHER)
def config(request: Request, study: Study) -> HttpResponse:
    from annotation.labelstudio.config import labelling_config

    response = HttpResponse(labelling_config(study.design), content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{study.slug}-config.xml") or "attachment"
    return response


@require_POST
@role_required(Role.RESEARCHER)
def forget(request: Request, study: Study) -> HttpResponse:
    from annotation.labelstudio.pulling import forget_project

    number = request.POST.get("project", "")
    with errors_as_messages(request):
        forget_project(study=study, number=int(number[:18]) if number.isdecimal() else 0, by=request.user)
    return redirect("label-studio", study.slug)


@require_POST
@role_required(Role.RESEARCHER)
def consent(request: Request, study: Study) -> HttpResponse:
    code, publish = request.POST.get("annotator", ""), request.POST.get("publish") == "yes"
    with errors_as_messages(request):
        messages.success(request, in_words(note_consent(study=study, code=code, publish=publish, by=request.user)))
    return redirect("label-studio", study.slug)


@sensitive_post_parameters("token")
@admin_required
def connection(request: Request) -> HttpResponse:
    if request.POST.get("action") == "disconnect":
        server.remove_server(by=request.user)
        return redirect("label-studio-admin")
    address = server.current_address()
    form = ServerForm(request.POST or None, initial={"address": address})
    if form.is_valid():
        with errors_on(form):
            server.set_server(**form.cleaned_data, by=request.user)
            messages.success(request, _("Label Studio accepted the token."))
            return redirect("label-studio-admin")
    context = {"form": form, "address": address, "has_extra": bool(find_spec("label_studio_sdk"))}
    return render(request, "workspace/labelstudio/connection.html", context)
