"""A chat model behind an OpenAI-compatible address, such as llama.cpp's, vLLM's or Ollama's."""

import json
import os
import time
from dataclasses import dataclass, field
from functools import cached_property
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from mtbias.messages import Message
from mtbias.models.generators import Reply
from mtbias.models.loading import ModelError
from mtbias.models.refusals import Refusal, Refused, allowed

LARGEST_REPLY = 2**20
_BUSY = {408, 429, 500, 502, 503, 504}


class _NoRedirects(HTTPRedirectHandler):
    """The key goes to the address that the admin gave, and nowhere else."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


@dataclass(frozen=True)
class Endpoint:
    url: str  # Up to and including /v1.
    model: str
    key: str = field(default="", repr=False)
    timeout: float = 120
    attempts: int = 4  # While it says that it is busy.

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            sound = sound and not (parts.username or parts.query or parts.fragment) and _is_plain(self.url)
        except ValueError:
            sound = False
        if not sound:
            raise ModelError("The endpoint's address must look like https://host/v1, with no password or query in it.")
        if not self.model.strip():
            raise ModelError("The endpoint needs the name of the model that it should use.")
        if not _is_plain(self.key):
            raise ModelError("The endpoint's key has a space or an unusual character in it. Copy it again.")

    @classmethod
    def from_environment(cls) -> "Endpoint":
        url, model, key = (os.environ.get(f"MTBIAS_ENDPOINT_{part}", "").strip() for part in ("URL", "MODEL", "KEY"))
        if not url:
            raise ModelError(
                Message("No endpoint is set. Ask an admin to set one, or name a local model.").in_commands(
                    "No endpoint is set. Set MTBIAS_ENDPOINT_URL, MTBIAS_ENDPOINT_MODEL and MTBIAS_ENDPOINT_KEY."
                )
            )
        return cls(url, model, key)

    @property
    def signature(self) -> str:
        """Without the address, since a signature is published with the data."""
        return f"endpoint:{self.model}"

    @cached_property
    def _refused(self) -> dict[str, Refusal]:
        """The fields that this endpoint turned down, which later requests leave out from the start."""
        return {}

    @property
    def warnings(self) -> list[str]:
        """What the endpoint has refused so far, in its own words. Show these with any result."""
        return [refusal.warning for refusal in list(self._refused.values())]

    def reply(self, prompt: str, *, temperature: float, max_tokens: int, seed: int) -> str:
        return self.complete(prompt, temperature=temperature, max_tokens=max_tokens, seed=seed).whole_lines

    def complete(self, prompt: str, *, temperature: float, max_tokens: int, seed: int) -> Reply:
        """The answer as it came. A setting that the endpoint refuses by name is left out, and it is asked again."""
        wanted = {"temperature": temperature, "max_tokens": max_tokens, "seed": seed}
        request = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        refused = dict(self._refused)
        while True:
            settings = allowed(wanted, refused.values())
            try:
                body = self._post(request | settings)
            except Refused as error:
                if not (refusal := error.of_one_among(settings)):
                    raise
                refused[refusal.field] = refusal
            else:
                self._refused.update(refused)  # Only now is it known that leaving them out helps.
                return _read(body, tuple(refusal.warning for refusal in refused.values()))

    def _post(self, payload: dict[str, Any]) -> bytes:
        headers = {"Content-Type": "application/json", "User-Agent": "mtbias"}
        if self.key:
            headers["Authorization"] = f"Bearer {self.key}"
        url = self.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        request, attempt = Request(url, json.dumps(payload).encode(), headers), 1
        while True:
            try:
                with build_opener(_NoRedirects).open(request, timeout=self.timeout) as response:
                    return response.read(LARGEST_REPLY)
            except HTTPError as error:
                with error:
                    if error.code not in _BUSY or attempt >= self.attempts:
                        raise Refused.from_response(error, key=self.key) from None
                asked = error.headers.get("Retry-After", "")
                time.sleep(min(int(asked), 30) if asked.isdecimal() else 2**attempt)
            except (OSError, HTTPException) as error:
                cause = type(getattr(error, "reason", error)).__name__
                raise ModelError(
                    "The endpoint did not answer ({cause}). Check its address, and that it runs.", cause=cause
                ) from None
            attempt += 1


def _read(body: bytes, warnings: tuple[str, ...]) -> Reply:
    try:
        choice = json.loads(body)["choices"][0]
        text = (choice["message"]["content"] or "").encode("utf-8", "replace").decode("utf-8").replace("\0", "")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError("The endpoint's reply is not a chat completion. Check its address.") from None
    return Reply(text, cut_short=choice.get("finish_reason") == "length", warnings=warnings)


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable() and " " not in text
