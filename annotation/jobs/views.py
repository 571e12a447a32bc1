"""A study's jobs: how far each is, and stopping or retrying it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import audit
from annotation.jobs.kinds import KINDS, QUEUES
from annotation.jobs.queueing import cancel_job, retry_job
from annotation.jobs.workers import served_queues
from annotation.models.jobs import ACTIVE, State
from annotation.models.studies import Role, Study
from annotation.web.access import Request, role_required


@role_required(Role.VIEWER)
def jobs_page(request: Request, study: Study) -> HttpResponse:
    routine = [name for name, kind in KINDS.items() if kind.routine]
    jobs = (
        study.jobs.filter(parent=None)
        .exclude(kind__in=routine, state=State.DONE)
        .defer("params", "checkpoint")
        .select_related("by")
        .order_by(Case(When(state__in=ACTIVE, then=0), default=1), "-pk")
    )
    page = Paginator(jobs, 30).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "active": [job for job in page if job.active],
        "ended": [job for job in page if not job.active],
        "queues": served_queues() & set(QUEUES),
    }
    return render(request, "workspace/jobs/jobs.html", context)


@role_required(Role.VIEWER)
def job_page(request: Request, study: Study, number: int) -> HttpResponse:
    return render(request, "workspace/jobs/job.html", {"job": get_object_or_404(study.jobs, pk=number)})


@role_required(Role.RESEARCHER)
@require_POST
def cancel(request: Request, study: Study, number: int) -> HttpResponse:
    job = get_object_or_404(study.jobs, pk=number, parent=None)
    if cancel_job(job=job):
        audit.record(by=request.user, action="job.cancelled", study=study, subject=job.pk, kind=job.kind)
    else:
        messages.warning(request, _("The job had already ended."))
    return redirect(job)


@role_required(Role.RESEARCHER)
@require_POST
def retry(request: Request, study: Study, number: int) -> HttpResponse:
    job = get_object_or_404(study.jobs, pk=number, parent=None, kind__in=KINDS)
    if retry_job(job=job):
        audit.record(by=request.user, action="job.retried", study=study, subject=job.pk, kind=job.kind)
    else:
        messages.warning(request, _("Only a job that failed or was cancelled can be tried again."))
    return redirect(job)
