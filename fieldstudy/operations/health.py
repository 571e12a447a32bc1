"""Routes for a proxy or a monitor. They say nothing of any study."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from annotation.web.access import public
from fieldstudy.operations import doctor


@public
@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@public
@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    """Ready means that an answer can be stored. That needs no broker and no worker, so they are only reported."""
    needed = [doctor.examine(check) for check in (doctor.database, doctor.disk)]
    is_ready = all(finding.level != doctor.PROBLEM for finding in needed)
    findings = [*needed, *map(doctor.examine, doctor.PROCESSES if is_ready else ())]
    body = {"status": "ready" if is_ready else "not ready", "checks": {one.name: one.level for one in findings}}
    return JsonResponse(body, status=200 if is_ready else 503)
