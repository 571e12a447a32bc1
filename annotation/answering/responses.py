"""Responses for a slow link: compressed, with short headers, and never sent again unchanged."""

import gzip
import re
import zlib
from functools import lru_cache
from typing import Any

import brotli
import orjson
from django.http import HttpRequest, HttpResponse

from annotation.answering.bundling import fingerprint

# The service worker keeps only what has this header.
MARK = "X-Uthan"
_WORTH_COMPRESSING = 200


def _encoding(request: HttpRequest) -> str:
    """Browsers offer Brotli only over HTTPS."""
    offered = re.findall(r"\b(br|gzip)\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", request.headers.get("Accept-Encoding", ""))
    return min(offered, default="")


@lru_cache(maxsize=32)
def _compressed_well(body: bytes, encoding: str) -> bytes:
    if encoding == "br":
        return brotli.compress(body, quality=11)
    # Less memory means shorter blocks, so that styles, Bengali and script each get a code of their own.
    packers = (zlib.compressobj(9, wbits=31, memLevel=level) for level in (5, 6, 9))
    return min((packer.compress(body) + packer.flush() for packer in packers), key=len)


def _response(body: bytes, content_type: str, encoding: str) -> HttpResponse:
    response = HttpResponse(body, content_type=content_type)
    response["Content-Security-Policy"] = "default-src 'none'"
    if encoding:
        response["Content-Encoding"] = encoding
    return response


def lasting(request: HttpRequest, body: bytes, content_type: str, *, cache: str = "no-cache") -> HttpResponse:
    """For what many phones fetch alike."""
    tag = f'W/"{fingerprint(body)}"'
    if tag in request.headers.get("If-None-Match", ""):
        response = _response(b"", content_type, "")
        response.status_code = 304
    else:
        encoding = _encoding(request)
        response = _response(_compressed_well(body, encoding) if encoding else body, content_type, encoding)
    response["ETag"], response["Cache-Control"], response["Vary"], response[MARK] = tag, cache, "Accept-Encoding", "1"
    return response


def passing(request: HttpRequest, body: bytes, content_type: str) -> HttpResponse:
    """For one phone, once."""
    if len(body) < _WORTH_COMPRESSING or not (encoding := _encoding(request)):
        return _response(body, content_type, "")
    body = brotli.compress(body, quality=5) if encoding == "br" else gzip.compress(body, 6, mtime=0)
    return _response(body, content_type, encoding)


def json_reply(request: HttpRequest, content: dict[str, Any]) -> HttpResponse:
    return passing(request, orjson.dumps(content), "application/json")
