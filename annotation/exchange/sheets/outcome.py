"""What a sheet of answers did, or would do."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from annotation.exchange.rejections import RowList
from mtbias.messages import Message, joined

MOST_NAMED = 20


@dataclass
class ImportedAnswers:
    added: int = 0
    duplicates: int = 0
    held: RowList = field(default_factory=RowList)
    rejected: RowList = field(default_factory=RowList)
    warnings: list[str] = field(default_factory=list)
    rows: int = 0
    consents: int = 0
    new_people: list[str] = field(default_factory=list)
    dry_run: bool = False
    sheet: int | None = None
    """The number by which it can be taken out."""

    def as_json(self, most_rows: int | None = None) -> dict[str, Any]:
        return {
            "added": self.added,
            "duplicates": self.duplicates,
            "held": self.held.listed[:most_rows],
            "held_count": self.held.count,
            "rejected": self.rejected.listed[:most_rows],
            "rejected_count": self.rejected.count,
            "warnings": self.warnings,
            "consents": self.consents,
            "new_people": len(self.new_people),
            "dry_run": self.dry_run,
            "sheet": self.sheet,
        }

    @property
    def summary(self) -> str:
        counts = Message(
            "Answers added: {n:,}. There already: {n2:,}. Held: {n3:,}. Unusable: {n4:,}.",
            n=self.added,
            n2=self.duplicates,
            n3=self.held.count,
            n4=self.rejected.count,
        )
        return joined([Message("A trial, which changed nothing."), counts]) if self.dry_run else counts


def some(names: Iterable[Any]) -> str:
    listed = sorted(names)
    return ", ".join(map(str, listed[:MOST_NAMED])) + ("…" if len(listed) > MOST_NAMED else "")
