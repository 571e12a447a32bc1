"""The one Label Studio server that an admin has named, and its token."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.db import transaction

from annotation import audit
from annotation.installation import get_setting, set_setting
from annotation.models.accounts import User
from mtbias.errors import UserError

_SETTING = "label_studio"


@dataclass(frozen=True)
class Server:
    address: str
    token: str = field(repr=False)


def current_server() -> Server | None:
    stored = get_setting(_SETTING)
    return Server(**stored) if stored else None


def current_address() -> str:
    """For pages, which are never given the token."""
    server = current_server()
    return server.address if server else ""


def set_server(*, address: str, token: str, by: User | None = None) -> None:
    """Save them once the server has accepted them.

    An empty token keeps the old one, unless the address has changed: it must not go to another host unasked.
    """
    from annotation.labelstudio.client import connect

    address, old = _tidy(address), current_server()
    token = token.strip() or (old.token if old and old.address == address else "")
    if not re.fullmatch(r"[!-~]{1,2000}", token):
        raise UserError("Paste a personal access token, from Account & Settings in Label Studio.")
    with connect(Server(address, token)) as client:
        client.check()
    with transaction.atomic():
        set_setting(_SETTING, {"address": address, "token": token})
        audit.record(by=by, action="label_studio.connected", subject=address)


@transaction.atomic
def remove_server(*, by: User | None = None) -> None:
    set_setting(_SETTING, None)
    audit.record(by=by, action="label_studio.disconnected")


def _tidy(address: str) -> str:
    """People paste the address of whichever page they have open."""
    try:
        parts = urlsplit(address.strip())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        sound = False
    if not sound or re.search(r"[\s\x00-\x1f]", address.strip()):
        raise UserError("Give an address like https://labels.example.org, with no name or password in it.")
    folder = re.sub(r"/(projects|user|organization|api)(/.*)?$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{folder}"
