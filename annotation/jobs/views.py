from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.models.studies import Role, Study
from annotation.web.access import Request, role_required


@role_required(Role.VIEWER)
def job_page(request: Request, study: Study, number: int) -> HttpResponse:
    return render(request, "workspace/jobs/job.html", {"job": get_object_or_404(study.jobs, pk=number)})
