"""How a request shows that it may come in: an invite's code, or a phone's token."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

from annotation.answering import bundling
from annotation.answering.invites import find_invite, phone_of
from annotation.answering.page import HTML, content_policy
from annotation.answering.responses import MARK, passing
from annotation.design.phrases import BUILT_IN, built_in_phrases
from annotation.models.invites import Invite
from annotation.web import errors
from annotation.web.access import View, public
from annotation.web.throttle import WRONG_CODES, address_of

SHORTEST_TOKEN = 32


class Refused(Exception):
    """A code that is wrong, or that was not looked at because too many were."""

    def __init__(self, wait: float = 0) -> None:
        self.wait = wait


def invite_by(request: HttpRequest, code: str) -> Invite:
    if wait := WRONG_CODES.wait(address_of(request)):
        raise Refused(wait)
    invite = find_invite(code)
    if invite is None or not invite.study.version:
        WRONG_CODES.spend(address_of(request))
        raise Refused
    return invite


def token_of(request: HttpRequest) -> str:
    scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token if scheme.lower() == "bearer" and len(token) >= SHORTEST_TOKEN else ""


def plain_response(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """A page of the phone's with no script in it."""
    css = bundling.styles()
    html = render_to_string(f"phone/{template}.html", context | {"css": css, "pictures": bundling.pictures()})
    response = passing(request, html.encode(), HTML)
    response.status_code = status
    response["Content-Security-Policy"] = content_policy(css=css)
    response["Cache-Control"] = "no-store"
    return response


def code_form(request: HttpRequest, refused: Refused | None = None) -> HttpResponse:
    language = request.GET.get("lang", "")
    language = language if language in BUILT_IN else "bn"
    phrases = {name: wording[language] for name, wording in built_in_phrases().items()}
    context = {"title": phrases["app"], "language": language, "rtl": language == "ar", "languages": BUILT_IN}
    problem, status = ("", 200) if refused is None else ("wait", 429) if refused.wait else ("wrong_code", 404)
    response = plain_response(request, "code", context | {"phrases": phrases, "notice": phrases.get(problem)}, status)
    response[MARK] = "1"
    if refused and refused.wait:
        response["Retry-After"] = int(refused.wait) + 1
    return response


def by_code(view: Callable[..., HttpResponseBase]) -> View:
    """Turn the route's `code` into the view's `invite`. A closed invite passes: its phones may have answers waiting."""

    @wraps(view)
    def checked(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponseBase:
        try:
            invite = invite_by(request, code)
        except Refused as refused:
            if "text/html" in request.headers.get("Accept", ""):
                return code_form(request, refused)
            return errors.slow_down(request, refused.wait) if refused.wait else errors.not_found(request)
        return view(request, invite, **kwargs)

    return public(checked)


def by_code_or_token(view: Callable[..., HttpResponseBase]) -> View:
    """Give the view the `study` of the phone that is asking, or else of the route's `code`."""
    with_code = by_code(lambda request, invite, **kwargs: view(request, invite.study, **kwargs))

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        # The token first: a restored backup may lack the invite that the phone came by.
        if phone := phone_of(token_of(request)):
            return view(request, phone.study, **{name: value for name, value in kwargs.items() if name != "code"})
        return with_code(request, **kwargs) if "code" in kwargs else errors.not_found(request)

    return public(checked)
