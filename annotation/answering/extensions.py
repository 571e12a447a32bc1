"""How another app adds to the phone, such as a facilitator's mode, without ordinary annotators downloading it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from annotation.models.people import Phone


@dataclass(frozen=True)
class Extension:
    script: Path
    """A module that may import the client's own. It is inlined with all of them, so the page needs nothing else."""
    styles: tuple[Path, ...] = ()
    libraries: tuple[Path, ...] = ()
    """Plain scripts, inlined first and as their makers built them."""
    data: dict[str, Any] = field(default_factory=dict)
    """Becomes `boot.extension`. Anyone who can open the page can read it."""


SyncStep = Callable[[Phone, dict[str, Any]], dict[str, Any]]
SYNC_STEPS: dict[str, SyncStep] = {}


def on_sync(key: str) -> Callable[[SyncStep], SyncStep]:
    """Register an answer to sync requests that have an object under `key`; the reply has the result under the same."""

    def register(step: SyncStep) -> SyncStep:
        SYNC_STEPS[key] = step
        return step

    return register
