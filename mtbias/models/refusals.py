"""Reading why an endpoint refused a request, and which setting it objects to."""

import json
import re
from collections.abc import Iterable, Mapping
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError

from mtbias.messages import Message, joined
from mtbias.models.loading import ModelError

LONGEST_QUOTE = 400
_MALFORMED = {400, 422}
_RENAMED = {"max_tokens": "max_completion_tokens"}
_KEY_PIECE = 8


class Refusal(NamedTuple):
    field: str
    instead: str  # The name under which the endpoint asked for it, if any.
    said: str

    @property
    def warning(self) -> str:
        if self.instead:
            done = Message(
                "The endpoint refused {field}, so it was sent as {name}.", field=self.field, name=self.instead
            )
        else:
            done = Message("The endpoint refused {field}, so it was asked without.", field=self.field)
        return joined([done, _quote(self.said)])


def allowed(settings: Mapping[str, Any], refusals: Iterable[Refusal]) -> dict[str, Any]:
    kept = dict(settings)
    for refusal in refusals:
        value = kept.pop(refusal.field)
        if refusal.instead:
            kept[refusal.instead] = value
    return kept


class Refused(ModelError):
    """An endpoint answered with an error status."""

    status = 0
    said = ""

    @classmethod
    def from_response(cls, response: HTTPError, *, key: str) -> "Refused":
        try:
            body = response.read(2**16).decode("utf-8", "replace")
        except (OSError, HTTPException):
            body = ""
        said = _without_key(_words_in(body), key)[:LONGEST_QUOTE]
        status = Message("The endpoint answered with status {status}.", status=response.code)
        error = cls(joined([status, _advice(response.code), _quote(said)]))
        error.status, error.said = response.code, said
        return error

    def of_one_among(self, fields: Iterable[str]) -> Refusal | None:
        """The refusal of whichever of `fields` the endpoint names first."""
        named = re.search(rf"\b({'|'.join(fields) or '(?!)'})\b", self.said, re.IGNORECASE)
        if self.status not in _MALFORMED or not named:
            return None
        field = named[1].lower()
        instead = _RENAMED.get(field, "")
        return Refusal(field, instead if instead in self.said else "", self.said)


def _advice(status: int) -> str:
    if status in (401, 403):
        return Message("Check its key.")
    if status == 404:
        return Message("Check its address and model.")
    return Message("Try again later.") if status == 429 else Message("Check its settings.")


def _quote(said: str) -> str:
    return said and Message('It said: "{said}"', said=said)


def _words_in(body: str) -> str:
    """The message of an error in JSON or plain text, on one line. A proxy's web page has none."""
    try:
        said = _message(json.loads(body))
    except (ValueError, RecursionError):
        said = "" if body.lstrip().startswith("<") else body
    return " ".join("".join(letter if letter.isprintable() else " " for letter in said).split())


def _message(error: Any) -> str:
    """Only the parts meant for a person: some servers echo the whole request, which names every field."""
    if isinstance(error, list):
        return "; ".join(filter(None, map(_message, error)))
    if not isinstance(error, dict):
        return error if isinstance(error, str) else ""
    said = next(filter(None, (_message(error.get(name)) for name in ("message", "msg", "detail", "error"))), "")
    place = error.get("param") or error.get("loc")
    place = place[-1] if isinstance(place, list) else place
    return f"{place}: {said}" if isinstance(place, str) and place not in said else said


def _without_key(said: str, key: str) -> str:
    """Researchers read this and only admins may know the key, which services quote whole or starred in the middle."""
    if not key:
        return said
    pieces = {key[start : start + _KEY_PIECE] for start in range(max(len(key) - _KEY_PIECE, 0) + 1)}
    words = said.split()
    return " ".join("[key]" if "***" in word or any(piece in word for piece in pieces) else word for word in words)
