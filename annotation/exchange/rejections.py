"""Rows that were not taken in, by number and with the reason."""

from dataclasses import dataclass, field
from typing import Any

from mtbias.messages import Message, storable

MOST_LISTED = 100_000


@dataclass
class RowList:
    count: int = 0
    listed: list[dict[str, Any]] = field(default_factory=list)

    def add(self, row: int, reason: str) -> None:
        self.count += 1
        if self.count <= MOST_LISTED:
            self.listed.append({"row": row, "reason": _as_sentence(storable(reason))})

    @property
    def first(self) -> str:
        return self.lines(1)[0]

    def lines(self, most: int = 20) -> list[str]:
        lines = [Message("Row {n}: {cause}", n=entry["row"], cause=entry["reason"]) for entry in self.listed[:most]]
        more = Message("And {n:,} more.", n=self.count - most)
        more = more.in_commands(f"And {self.count - most:,} more; --json lists them.")
        return [*lines, more] if self.count > most else [*lines]


def _as_sentence(clause: str) -> Message:
    """A page shows the clause in its own language; a program gets it with a capital and a full stop."""
    said = clause if isinstance(clause, Message) else Message(clause)
    said = said if said.endswith(".") else Message("{cause}.", cause=said)
    return said.in_commands(f"{clause[:1].upper()}{clause[1:].removesuffix('.')}.")
