"""Requests, with their refusals, their waiting and their pages."""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from http.client import HTTPException
from ssl import SSLContext
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

Json = dict[str, Any]
_TRIES, _LONGEST_WAIT = 5, 60


class UthanError(Exception):
    """What the server refused, or why it could not be reached. `code` is stable, for programs."""

    def __init__(self, message: str, *, code: str, status: int | None = None, fields: Json | None = None) -> None:
        super().__init__(message)
        self.code, self.status, self.fields = code, status, fields or {}


class JobFailed(UthanError):
    def __init__(self, job: Json) -> None:
        super().__init__(job["error"] or f"Job {job['number']} was {job['state']}.", code=job["state"])
        self.job = job


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


class Form(dict[str, Any]):
    """A body that goes as a form, with its `File`s, and not as JSON."""


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the token to wherever it points."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


class Connection:
    def __init__(self, url: str, token: str, *, timeout: float, tls: SSLContext | None) -> None:
        if urlsplit(url).scheme not in ("http", "https"):
            raise UthanError(f"The address must begin with http:// or https://, and is {url!r}.", code="invalid")
        self._url, self._token, self._timeout = url.rstrip("/").removesuffix("/api/v1"), token.strip(), timeout
        self._opener = build_opener(_NoRedirects, HTTPSHandler(context=tls))

    def send(self, method: str, path: str, body: Mapping[str, Any] | bytes | None = None, **query: Any) -> bytes:
        """What is None in the query, or in a form, is left out."""
        content, kind = _encoded(body)
        address = f"{self._url}/api/v1/{path}?{urlencode(_given(query))}"
        headers = {"Authorization": f"Bearer {self._token}", "Accept": "application/json", "Content-Type": kind}
        tries_left = _TRIES
        while True:
            try:
                with self._opener.open(
                    Request(address, content, headers, method=method), timeout=self._timeout
                ) as reply:
                    return bytes(reply.read())
            except HTTPError as refusal:
                with refusal:
                    wait, tries_left = refusal.headers.get("Retry-After", ""), tries_left - 1
                    # Only a refusal that asks for it is sent again: the server then did nothing.
                    if not (wait.isdecimal() and int(wait) <= _LONGEST_WAIT and tries_left):
                        raise self._error(refusal) from None
                time.sleep(int(wait))
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
                raise UthanError(f"No reply from {self._url}: {cause}.", code="unreachable") from error

    def call(self, method: str, path: str, body: Mapping[str, Any] | bytes | None = None, **query: Any) -> Any:
        reply = self.send(method, path, body, **query)
        try:
            return json.loads(reply) if reply else None
        except ValueError:
            raise UthanError(f"{self._url} did not reply as Uthan does. Check the address.", code="not_uthan") from None

    def pages(self, path: str, **query: Any) -> Iterator[Json]:
        cursor = None
        while True:
            page = self.call("GET", path, limit=1000, cursor=cursor, **query)
            yield from page["results"]
            if not page["next"]:
                return
            # Only its cursor: behind a proxy the server may not know its own address.
            [cursor] = parse_qs(urlsplit(page["next"]).query)["cursor"]

    def _error(self, refusal: HTTPError) -> UthanError:
        try:
            said = json.load(refusal)["error"]
            return UthanError(said["message"], code=said["code"], status=refusal.code, fields=said.get("fields"))
        except (ValueError, KeyError, TypeError):
            moved = f" It points to {refusal.headers['Location']}." if "Location" in refusal.headers else ""
            return UthanError(f"{self._url} replied {refusal.code}.{moved}", code="not_uthan", status=refusal.code)


def _given(values: Mapping[str, Any]) -> Json:
    return {name: value for name, value in values.items() if value is not None}


def _encoded(body: Mapping[str, Any] | bytes | None) -> tuple[bytes | None, str]:
    if isinstance(body, bytes):
        return body, "application/octet-stream"
    if not isinstance(body, Form):
        return None if body is None else json.dumps(body, allow_nan=False).encode(), "application/json"
    boundary, parts = secrets.token_hex(16), []
    for name, given in _given(body).items():
        for value in given if isinstance(given, list | tuple) else [given]:
            plain = value.name.translate(dict.fromkeys(map(ord, '"\\\r\n'), "_")) if isinstance(value, File) else ""
            named = f'name="{name}"' + (f'; filename="{plain}"' if plain else "")
            content = value.content if isinstance(value, File) else str(value).encode()
            parts.append(
                f"--{boundary}\r\nContent-Disposition: form-data; {named}\r\n\r\n".encode() + content + b"\r\n"
            )
    return b"".join([*parts, f"--{boundary}--\r\n".encode()]), f"multipart/form-data; boundary={boundary}"
