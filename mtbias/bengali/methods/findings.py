"""What every sourcing method returns: sentences, and how they were found."""

from dataclasses import dataclass, field
from typing import Any

from mtbias.bengali.methods.settings import Settings


@dataclass(frozen=True)
class Found:
    text: str
    details: dict[str, Any]  # Why this one: its seed, its adjective, its original.


@dataclass
class Findings:
    method: str
    model: str  # A signature: name, revision and runtime.
    settings: Settings
    found: list[Found]
    figures: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def provenance(self) -> dict[str, Any]:
        return {"method": self.method, "model": self.model, "settings": self.settings.model_dump()}

    @property
    def summary(self) -> dict[str, Any]:
        return {"found": len(self.found), **self.provenance, "figures": self.figures, "warnings": self.warnings}
