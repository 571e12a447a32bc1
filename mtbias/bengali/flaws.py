"""Rows whose text is of no use, such as a spreadsheet's #NAME?, counted so that one warning can name them."""

from collections import Counter, defaultdict

from mtbias.messages import Message
from mtbias.text.files import rows_listed
from mtbias.text.files.damage import flaw_in

_NAMED = 20


class Flaws:
    def __init__(self) -> None:
        self._rows: defaultdict[Message, list[int]] = defaultdict(list)
        self._counts: Counter[Message] = Counter()

    def note(self, text: str, row: int) -> bool:
        """Whether the text has a flaw."""
        if (flaw := flaw_in(text)) is None:
            return False
        self._counts[flaw] += 1
        if len(self._rows[flaw]) < _NAMED:
            self._rows[flaw].append(row)
        return True

    def left_out(self) -> list[str]:
        return [Message("Left out row {rows}: {cause}.", rows=rows, cause=flaw) for flaw, rows in self._listed()]

    def scored(self) -> list[str]:
        return [
            Message("The score of row {rows} means nothing: {cause}.", rows=rows, cause=flaw)
            for flaw, rows in self._listed()
        ]

    def _listed(self) -> list[tuple[Message, str]]:
        return [(flaw, rows_listed(rows, self._counts[flaw])) for flaw, rows in self._rows.items()]
