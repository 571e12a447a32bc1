"""The phone's page: one response that holds all that the way to the first question needs."""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from annotation.answering import bundling
from annotation.answering.extensions import Extension
from annotation.answering.kit import first_kit, warning_of, whole_kit
from annotation.answering.packs import for_phone
from annotation.answering.responses import MARK, lasting, passing
from annotation.design.phrases import describe_language, phrases_of
from annotation.models.invites import Invite
from annotation.models.items import Item
from annotation.models.people import Kind
from annotation.models.studies import Status, Study

if TYPE_CHECKING:
    from annotation.design.parts import Design

HTML = "text/html; charset=utf-8"
_WEEK = 7 * 24 * 3600


@dataclass
class Reader:
    """A study's words in the language that a request asks for."""

    study: Study
    design: "Design"
    asked: str = ""

    @cached_property
    def language(self) -> str:
        offered = self.design.languages
        return self.asked if self.asked in offered else offered[0]

    def say(self, wording: dict[str, str] | None) -> str:
        return self.design.say(wording, self.language) if wording else ""

    @cached_property
    def context(self) -> dict[str, Any]:
        return {
            "title": self.study.title,
            "language": self.language,
            "rtl": describe_language(self.language)["rtl"],
            "languages": {code: describe_language(code)["name"] for code in self.design.languages},
            "phrases": {name: self.say(wording) for name, wording in phrases_of(self.design).items()},
            "welcome": self.say(self.design.welcome),
            "warning": self.say(warning_of(self.study, self.design)),
        }


def _hash(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def content_policy(*, css: str, scripts: Iterable[str] = (), framed: bool = False) -> str:
    hashes, ancestors = " ".join(map(_hash, scripts)), "'self'" if framed else "'none'"
    return (
        f"default-src 'self';script-src 'self' {hashes};style-src {_hash(css)};img-src 'self' data:;"
        f"media-src 'self' blob:;object-src 'none';base-uri 'none';form-action 'self';frame-ancestors {ancestors}"
    )


def _render(reader: Reader, given: dict[str, Any], scripts: list[str], css: str) -> bytes:
    boot = {
        "store": "",
        "code": "",
        "open": True,
        "personal": False,
        "later": "",
        "language": reader.language,
        "home": reader.design.languages[0],
        "app": bundling.client_build(),
        "font": static("phone/fonts/noto-sans-bengali.woff2"),
    } | given
    # With no "<" in it, a study's words cannot end the script element that carries them.
    data = orjson.dumps(boot).decode().replace("<", "\\u003c")
    context = reader.context | {"boot": data, "scripts": scripts, "css": css, "code": boot["code"]}
    return render_to_string("phone/app.html", context).encode()


def _kept(request: HttpRequest, reader: Reader, boot: dict[str, Any], scripts: list[str], css: str) -> HttpResponse:
    # Without HTTPS there is no service worker, and only the browser's cache can open the page with no signal.
    cache = "no-cache" if request.is_secure() or is_loopback(request) else f"private, max-age={_WEEK}"
    response = lasting(request, _render(reader, boot, scripts, css), HTML, cache=cache)
    response["Content-Security-Policy"] = content_policy(css=css, scripts=scripts)
    response[MARK] = boot.get("later", "1")
    return response


def is_loopback(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")


def page_response(request: HttpRequest, invite: Invite) -> HttpResponse:
    """The same for everyone who has the link, so that it can be kept offline. Fetching it uses up nothing."""
    study = invite.study
    reader = Reader(study, study.design, request.GET.get("lang", ""))
    holder = invite.participant
    listed = holder if holder and holder.label and not invite.revoked else None
    first = bundling.opening(
        reader.design.questions[0].kind.name, limits=study.asks_limits, listed=listed, trial=study.pass_mark
    )
    script = bundling.first_bundle(first).script
    boot = {
        # Not the slug, which a later study at the same address may take.
        "store": f"uthan-{study.pk}-{bundling.fingerprint(f'{study.created_at.timestamp():.0f}')}",
        "code": invite.code,
        "open": invite.open,
        "closed": study.status == Status.CLOSED,
        # Someone on the roster who has not begun has nothing to resume, and so needs only what a newcomer does.
        "personal": holder is not None and not (listed and listed.kind == Kind.LISTED),
        **({"listed": listed.uid} if listed else {}),
        "base": invite.get_absolute_url(),
        "later": f"{reverse('phone-later', args=[invite.code])}?v={bundling.later_version(first)}",
        "kit": first_kit(study, reader.design, reader.language, script),
    }
    return _kept(request, reader, boot, [script], bundling.first_styles(first))


def extended_response(request: HttpRequest, study: Study, *, store: str, extension: Extension) -> HttpResponse:
    """The whole client with an extension, for a route under /j/ whose phones enrol in a way of their own."""
    reader = Reader(study, study.design, request.GET.get("lang", ""))
    libraries = [path.read_text(encoding="utf-8") for path in extension.libraries]
    scripts, css = [*libraries, bundling.whole_bundle(extension.script).script], bundling.styles(*extension.styles)
    boot = {"store": store, "base": "/j", "kit": whole_kit(study, reader.design), "extension": extension.data}
    return _kept(request, reader, boot, scripts, css)


def preview_response(request: HttpRequest, study: Study, design: "Design", items: Iterable[Item]) -> HttpResponse:
    """The real client on `design` and `items`, which may be unsaved. It stores and sends nothing, and may be framed."""
    reader = Reader(study, design, request.GET.get("lang", ""))
    shown = [item | {"id": number} for number, item in enumerate(for_phone(study, items), start=1)]
    base = reverse("voice", args=[study.slug, 0]).removesuffix("/voices/0")
    scripts, css = [bundling.whole_bundle(bundling.CLIENT / "js" / "preview.js").script], bundling.styles()
    body = _render(reader, {"base": base, "kit": whole_kit(study, design), "preview": shown}, scripts, css)
    response = passing(request, body, HTML)
    response["Content-Security-Policy"] = content_policy(css=css, scripts=scripts, framed=True)
    response["X-Frame-Options"] = "SAMEORIGIN"
    return response


def manifest_response(request: HttpRequest, study: Study, page: str) -> HttpResponse:
    """What lets the page at this path be installed. The client asks for it at `manifest` under that path."""
    reader = Reader(study, study.design, request.GET.get("lang", ""))
    icons = [
        {"src": static(f"phone/app-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    name = reader.context["phrases"]["app"]
    content = {"name": f"{name}: {study.title}", "short_name": name, "lang": reader.language, "icons": icons}
    content |= {"id": page, "start_url": page, "scope": "/j/"}
    content |= {"display": "standalone", "background_color": "#fbf5e9", "theme_color": "#fbf5e9"}
    return lasting(request, orjson.dumps(content), "application/manifest+json")
