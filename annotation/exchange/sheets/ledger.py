"""Noting what a sheet brings, before it is stored, so that even an import that was cut off can be taken out."""

from collections.abc import Iterable, Sequence
from typing import Any

from annotation.models.sheets import AnswerSheet, SheetRecord
from annotation.records.shapes import Incoming

Record = dict[str, Any]


class Ledger:
    def __init__(self, sheet: AnswerSheet | None) -> None:
        self._sheet = sheet

    def brings(self, records: Sequence[Record], *, id_is_taken: bool = False) -> None:
        """Whether each is stored or held is not known yet, so both are noted."""
        digests = [(record["id"], Incoming.of(record).digest) for record in records]
        # A held record whose id another has is accepted under one made of its digest.
        self._note((f"held-{digest}" if id_is_taken else record_id, digest) for record_id, digest in digests)

    def repeats(self, record_ids: Sequence[str]) -> None:
        """What another sheet brought stays when that one is taken out. What no sheet brought is never a sheet's."""
        if self._sheet and record_ids:
            others = SheetRecord.objects.filter(record_id__in=record_ids)
            # The study is compared here, so that the database looks by id.
            found = others.values_list("record_id", "held", "sheet__study")
            self._note({(record_id, held) for record_id, held, study in found if study == self._sheet.study_id})

    def _note(self, entries: Iterable[tuple[str, str]]) -> None:
        if self._sheet:
            rows = [SheetRecord(sheet=self._sheet, record_id=record_id, held=held) for record_id, held in entries]
            SheetRecord.objects.bulk_create(rows, ignore_conflicts=True)
