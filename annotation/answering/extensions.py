"""How another app adds to the phone, such as a facilitator's mode, without ordinary annotators downloading it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Extension:
    script: Path
    """A module that may import the client's own. It is inlined with all of them, so the page needs nothing else."""
    styles: tuple[Path, ...] = ()
    libraries: tuple[Path, ...] = ()
    """Plain scripts, inlined first and as their makers built them."""
    data: dict[str, Any] = field(default_factory=dict)
    """Becomes `boot.extension`. Anyone who can open the page can read it."""
