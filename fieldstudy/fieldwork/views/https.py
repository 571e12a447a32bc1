"""The page that puts the laptop's certificate on a phone. It opens over plain HTTP, and needs no login."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.installation import get_setting
from annotation.web.access import public
from fieldstudy.operations.network import why_no_https

if TYPE_CHECKING:
    from fieldstudy.fieldwork.certificates import Authority

HTTPS_PORT = "https_port"
"""The setting in which `uthan serve` notes the port of its HTTPS, or None."""


def secure_origin(request: HttpRequest) -> str:
    """This host's HTTPS address, if it has one."""
    if request.is_secure():
        return f"https://{request.get_host()}"
    port, host = get_setting(HTTPS_PORT), urlsplit(f"//{request.get_host()}").hostname or ""
    return f"https://{f'[{host}]' if ':' in host else host}:{port}" if port else ""


def _authority() -> "Authority | None":
    if why_no_https():
        return None
    from fieldstudy.fieldwork.certificates import current_authority

    return current_authority()


@require_safe
@public
def guide(request: HttpRequest) -> HttpResponse:
    context = {"authority": _authority(), "secure_origin": secure_origin(request)}
    return render(request, "fieldwork/https.html", context)


@require_safe
@public
def certificate(request: HttpRequest) -> HttpResponse:
    if not (authority := _authority()):
        raise Http404
    name = authority.title.lower().replace(" ", "-")
    headers = {"Content-Disposition": f'attachment; filename="{name}.crt"', "Cache-Control": "no-store"}
    return HttpResponse(authority.der, content_type="application/x-x509-ca-cert", headers=headers)
