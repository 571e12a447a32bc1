"""Refusals: a page for a person, and `{"error": {"code", "message"}}` for a program."""

import math
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def refusal(request: HttpRequest, status: int, code: str, message: str, *, retry_after: float = 0) -> HttpResponse:
    response: HttpResponse
    if "text/html" in request.headers.get("Accept", ""):
        # Rendered without the request: finding out who is logged in needs a database that may be away.
        response = HttpResponse(render_to_string("workspace/error.html", {"message": message}), status=status)
    else:
        response = JsonResponse({"error": {"code": code, "message": message}}, status=status)
    if retry_after:
        response["Retry-After"] = math.ceil(retry_after)
    return response


def bad_request(request: HttpRequest, exception: Any = None) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        message = _("Send at most %(most)d files at a time.") % {"most": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
        return refusal(request, 400, "too_many_files", message)
    return refusal(request, 400, "invalid", _("The request could not be read. Go back, and send it again."))


def forbidden(request: HttpRequest, exception: Any = None) -> HttpResponse:
    return refusal(request, 403, "forbidden", _("Your role does not allow this. The study's owner can change it."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, "stale_form", _("This form has expired. Go back, reload the page and send it again."))


def not_found(request: HttpRequest, exception: Any = None) -> HttpResponse:
    return refusal(request, 404, "not_found", _("There is nothing here, or it belongs to a study that you are not in."))


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    message = _("That is too large: the limit here is %(size)s MB.") % {"size": f"{limit / 2**20:g}"}
    return refusal(request, 413, "too_large", message)


def slow_down(request: HttpRequest, seconds: float) -> HttpResponse:
    message = _("Too many tries. Wait %(seconds)d seconds.") % {"seconds": math.ceil(seconds)}
    return refusal(request, 429, "slow_down", message, retry_after=seconds)


def failed(request: HttpRequest) -> HttpResponse:
    return refusal(request, 500, "failed", _("Something went wrong on the server. Its log says where."))


def unavailable(request: HttpRequest) -> HttpResponse:
    return refusal(request, 503, "try_later", _("The database is busy or away. Try again shortly."), retry_after=5)


def disk_full(request: HttpRequest) -> HttpResponse:
    message = _("The server's disk is full, so this was not saved. Ask its admin to free some space.")
    return refusal(request, 507, "disk_full", message, retry_after=60)
