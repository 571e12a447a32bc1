from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.models.jobs import State
from annotation.models.studies import Role, Study
from annotation.sourcing import runs
from annotation.sourcing.files import delete_file
from annotation.sourcing.forms import MethodForm
from annotation.sourcing.methods import METHODS
from annotation.sourcing.starting import start_method
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_as_messages, errors_on


@require_safe
@role_required(Role.VIEWER)
def overview(request: Request, study: Study) -> HttpResponse:
    jobs = study.jobs.filter(kind__in=METHODS).defer("checkpoint").select_related("study").order_by("-pk")
    context = {
        "methods": METHODS.values(),
        "page": Paginator(jobs, 20).get_page(request.GET.get("page")),
        "files": study.sourcing_files.order_by("-pk"),
    }
    return render(request, "workspace/sourcing/overview.html", context)


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def start(request: Request, study: Study, name: str) -> HttpResponse:
    if name not in METHODS:
        raise Http404
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = MethodForm(*sent, study=study, method=METHODS[name])
    if form.is_valid():
        with errors_on(form):
            form.keep_names(study)
            job = start_method(
                study=study,
                method=name,
                settings=form.settings_chosen(),
                files=form.files_chosen(),
                choices=form.choices_made(),
                by=request.user,
            )
            return redirect("sourcing-run", study.slug, job.pk)
    return render(request, "workspace/sourcing/start.html", {"form": form, "method": METHODS[name]})


@require_safe
@role_required(Role.VIEWER)
def run(request: Request, study: Study, pk: int) -> HttpResponse:
    job = get_object_or_404(study.jobs, pk=pk, kind__in=METHODS)
    context = {"job": job, "settings": runs.settings_of(job)}
    if job.state == State.DONE:
        context |= {
            "figures": runs.figures(job.result.get("figures", {})),
            "held_out": runs.figures(job.result.get("training", {}).get("held_out", {})),
            "yields": runs.yields(job),
            "page": Paginator(runs.items_of(job), 25).get_page(request.GET.get("page")),
        }
    return render(request, "workspace/sourcing/run.html", context)


@require_POST
@role_required(Role.RESEARCHER)
def remove_file(request: Request, study: Study, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        delete_file(file=get_object_or_404(study.sourcing_files, pk=pk), by=request.user)
    return redirect("sourcing", study.slug)
