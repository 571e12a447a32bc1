"""Checks that hold for every route."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse

from annotation.database import is_disk_full
from annotation.web import errors

logger = logging.getLogger("uthan.requests")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "media-src 'self' blob:; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class ContentPolicy(Middleware):
    """A strict content security policy, unless the view has set its own."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response


class Gate(Middleware):
    """Refuses a view that states no access rule, and a body that is too large, before either is touched."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        # PostgreSQL cannot compare with NUL, and no address or search needs it.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return errors.not_found(request)
        response = self.get_response(request)
        if logger.isEnabledFor(logging.INFO):
            # The route's pattern and not the path, which may hold a code or a token.
            route = request.resolver_match.route if request.resolver_match else None
            ms = round((time.perf_counter() - started) * 1000)
            logger.info(
                "request", extra={"method": request.method, "route": route, "status": response.status_code, "ms": ms}
            )
        return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if not hasattr(view, "access"):
            raise PermissionDenied
        limit = getattr(view, "body_limit", settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        length = str(request.META.get("CONTENT_LENGTH") or 0)
        if length.isdecimal() and int(length) > limit:
            return errors.too_large(request, limit)
        if hasattr(view, "upload_handler"):
            request.upload_handlers = [view.upload_handler(request)]
        return None


class StorageTrouble(Middleware):
    """A full disk, or a database that is busy or away, is "try later" and never a receipt."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        full = is_disk_full(error)
        if not (full or isinstance(error, OperationalError | InterfaceError)):
            return None
        logger.error("disk full" if full else "database unavailable", exc_info=error)
        connection.close_if_unusable_or_obsolete()
        return errors.disk_full(request) if full else errors.unavailable(request)
