"""Deciding from a request's header whether its body is worth receiving."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.http.cookie import parse_cookie
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from annotation.models.api import ApiToken
from annotation.tokens import token_hash
from annotation.web.errors import refusal
from annotation.web.middleware import Middleware


def largest_body(*, path: str, cookie: str, authorization: str) -> int:
    """The most bytes that the middleware would let through to this path from this sender."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    try:
        limit: int = getattr(resolve(path).func, "body_limit", usual)
    except Resolver404:
        return 0
    return limit if limit <= usual or _is_known(cookie, authorization) else usual


class KnownUploaders(Middleware):
    """Refuses a stranger's large upload before the check against forged forms reads it to disk."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH") or 0)
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        if _is_known(request.headers.get("Cookie", ""), request.headers.get("Authorization", "")):
            return None
        response = refusal(request, 401, "not_authenticated", _("Nothing was uploaded. Log in, then send it again."))
        response["WWW-Authenticate"] = "Bearer"
        return response


def _is_known(cookie: str, authorization: str) -> bool:
    """Whether the sender has a login or a token. This only reads, since it must never wait for the write lock."""
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() == "bearer" and ApiToken.objects.filter(token_hash=token_hash(secret.strip())).exists():
        return True
    key = parse_cookie(cookie).get(settings.SESSION_COOKIE_NAME)
    return bool(key) and SESSION_KEY in import_module(settings.SESSION_ENGINE).SessionStore(key)
