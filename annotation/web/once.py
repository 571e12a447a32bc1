"""A form that is sent twice, by a double click or a reload, is acted on once and gets the same reply both times.

Django masks the CSRF token anew for each page, so equal content means the same form from the same page. A reply may
hold a secret that is shown only once. It is therefore kept under a key made from the request, which is not stored.
"""

import hashlib
import json
import time
import zlib
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from filelock import FileLock
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from annotation.web.middleware import Middleware

KEPT_SECONDS = 24 * 3600


class Sending:
    """What one form sent, and the reply to it."""

    def __init__(self, request: HttpRequest) -> None:
        # With the cookies, so that whoever reloads the page after a logout is not shown what it said.
        cookies = [request.COOKIES.get(name) for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)]
        files = [(field, file.name, _digest(file)) for field, some in request.FILES.lists() for file in some]
        sent = json.dumps([request.get_full_path(), cookies, list(request.POST.lists()), files])
        digest = hashlib.blake2b(sent.encode()).digest()
        self._path, self._box = _folder() / digest[:32].hex(), SecretBox(digest[32:])

    def lock(self) -> FileLock:
        """One of a fixed number, which the system frees if the server is killed."""
        return FileLock(settings.UTHAN_CACHE / "locks" / f"form-{self._path.name[:3]}")

    def earlier_reply(self) -> HttpResponse | None:
        if not self._path.exists():
            return None
        try:
            head, _, content = zlib.decompress(self._box.decrypt(self._path.read_bytes())).partition(b"\n")
        except (OSError, CryptoError):  # Cleared away just now, or half-written when the power went.
            return None
        status, headers, cookies = json.loads(head)
        response = HttpResponse(content, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response

    def keep(self, response: HttpResponse) -> None:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        head = json.dumps([response.status_code, dict(response.headers), cookies]).encode()
        with suppress(OSError):  # The work is done, and a full disk must not say otherwise.
            self._path.parent.mkdir(exist_ok=True)
            self._path.write_bytes(self._box.encrypt(zlib.compress(head + b"\n" + response.content)))


class SentOnce(Middleware):
    """Stands outside the session's middleware, so that a reply that logs someone in does so again."""

    def __call__(self, request: Any) -> HttpResponse:
        request.sending = None
        with ExitStack() as request.until_replied:
            response = self.get_response(request)
            if request.sending and _worth_keeping(request, response):
                request.sending.keep(response)
        return response

    def process_view(self, request: Any, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False) or "csrfmiddlewaretoken" not in request.POST:
            return None
        sending = Sending(request)
        # The second click of a double click waits here for the first.
        request.until_replied.enter_context(sending.lock())
        if reply := sending.earlier_reply():
            return reply
        request.sending = sending
        return None


def forget_old_replies() -> None:
    for path in _folder().glob("*"):
        with suppress(OSError):
            if abs(time.time() - path.stat().st_mtime) > KEPT_SECONDS:
                path.unlink()


def _worth_keeping(request: HttpRequest, response: HttpResponse) -> bool:
    """A refusal may be tried again, and a download is made afresh. What participants send has ids of its own."""
    download = response.streaming or "Content-Disposition" in response
    return response.status_code < 400 and not download and request.user.is_authenticated


def _digest(file: Any) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _folder() -> Path:
    return Path(settings.UTHAN_CACHE) / "replies"
