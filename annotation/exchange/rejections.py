"""Rows that were not taken in, by number and with the reason."""

from dataclasses import dataclass, field
from typing import Any

from mtbias.messages import Message

MOST_LISTED = 100_000


@dataclass
class RowList:
    count: int = 0
    listed: list[dict[str, Any]] = field(default_factory=list)

    def add(self, row: int, reason: str) -> None:
        self.count += 1
        if self.count <= MOST_LISTED:
            sentence = f"{reason[:1].upper()}{reason[1:].removesuffix('.')}.".replace("\0", "?")
            self.listed.append({"row": row, "reason": sentence})

    @property
    def first(self) -> str:
        return self.lines(1)[0]

    def lines(self, most: int = 20) -> list[str]:
        lines = [Message("Row {n}: {cause}", n=entry["row"], cause=entry["reason"]) for entry in self.listed[:most]]
        return (
            [*lines, Message("And {n:,} more; --json lists them.", n=self.count - most)] if self.count > most else lines
        )
