"""Refusing a change to something that has changed since the page showed it.

The form holds `{% seen state %}`, and the view makes its change inside `unchanged(request, lambda: state)`.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from annotation.models.studies import lock_study
from mtbias.errors import UserError
from mtbias.messages import Message

FIELD = "seen"
_CHANGED = Message("This was changed while your page was open, so nothing was saved. Open it again to see how.")


class Stale(UserError):
    """The page that a change came from no longer shows how things are."""


def mark_of(state: Any) -> str:
    """`state` is whatever the person saw and is about to replace, as anything that JSON can hold."""
    return hashlib.blake2b(json.dumps(state, sort_keys=True, default=str).encode(), digest_size=12).hexdigest()


@contextmanager
def unchanged(request: HttpRequest, state: Callable[[], Any], *, message: str = _CHANGED) -> Iterator[None]:
    """Run the block in a transaction, unless `state()` differs from what the form's page showed.

    `state` must read the database afresh. A request with no mark comes from no page, and passes.
    """
    with transaction.atomic():
        if study := getattr(request, "study", None):
            # Locked, so that two people cannot both find it unchanged.
            lock_study(study.pk)
        if FIELD in request.POST and request.POST[FIELD] != mark_of(state()):
            raise Stale(message)
        yield
