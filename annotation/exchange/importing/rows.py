"""From a row of a file to an item, or to the reason why it cannot be one."""

import math
import re
from dataclasses import dataclass
from typing import Any

from annotation.design.parts import Design
from annotation.exchange import layout
from annotation.exchange.importing.mapping import Mapping, names_author
from annotation.exchange.sheets.cells import option_named
from annotation.items.adding import NewItem
from mtbias.errors import UserError
from mtbias.text.files import Row, Table, cell_text, parse_number
from mtbias.text.files.damage import lost_its_letters
from mtbias.text.files.values import is_missing
from mtbias.text.masking import mask_contacts

LONGEST_TEXT = 30_000  # A spreadsheet's cell holds 32,767.
LONGEST_ID = 500

_VISIBLE = re.compile(r"[^\s\x00-\x1f\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#ERROR!", "#NUM!", "#NULL!"}


@dataclass(slots=True)
class RowItem(NewItem):
    exported_key: str = ""

    def key(self, matching: str | None = None) -> str:
        """The key that the item had where it was exported, unless it has been edited since."""
        key = NewItem.key(self, matching)
        unedited = self.exported_key and re.fullmatch(f"{key}:([0-9a-f]{{32}})", self.exported_key)
        return unedited[1] if unedited else key


class RowReader:
    def __init__(self, table: Table, mapping: Mapping, *, design: Design | None, mask: bool) -> None:
        self._mapping, self._design, self._mask = mapping, design, mask
        self._guarded = layout.is_guarded(table)
        self._extra = [(table.columns[at], at) for at in mapping.extra]
        self._own = {name: table.find(name) for name in ("shown", "data", "origins", "key")}
        self._is_export = layout.is_item_export(table)
        self._source = (
            table.find("item.source", "source") if self._is_export or layout.is_answer_export(table) else None
        )
        self.masked = 0

    def read(self, row: Row) -> tuple[NewItem, list[tuple[str, str]]]:
        """The item, and the sources and ids that an export remembers for it. `UserError` gives a row's flaw."""
        if row.problem:
            raise UserError(row.problem)
        if self._guarded:
            row = row._replace(cells=[layout.unguard_formula(cell) for cell in row.cells])
        at = self._mapping
        item = RowItem(_checked_text(row.cells[at.text]), row.text(at.id).strip(), row.number, row.text(at.context))
        if len(item.ident) > LONGEST_ID or len(item.context) > LONGEST_TEXT:
            raise UserError(
                "its id is longer than {n} characters, or its context than {m:,}", n=LONGEST_ID, m=LONGEST_TEXT
            )
        if "\0" in item.text or "\0" in item.ident or "\0" in item.context:
            raise UserError("it holds a NUL character, which is not text")
        if at.gold is not None and not is_missing(row.cells[at.gold]):
            item.gold = self._gold(row.text(at.gold))
        if at.score is not None and not is_missing(row.cells[at.score]):
            item.outside_score = parse_number(row.cells[at.score])
            if item.outside_score is None:
                raise UserError(
                    'its score, "{text}", is not a number, or is an ambiguous one', text=row.text(at.score)[:40]
                )
        cells = row.cells
        if self._extra:
            item.data = {name: self._plain(cells[i]) for name, i in self._extra if cells[i] not in (None, "")}
        origins = self._restore(row, item) if self._source is not None else []
        if original := row.text(at.original):
            item.shown = (item.shown or {}) | {"source": self._plain(original)}
        if self._mask:
            masked = mask_contacts(item.text), mask_contacts(item.context)
            self.masked += masked != (item.text, item.context)
            item.text, item.context = masked
        return item, origins

    def text_of(self, row: Row) -> str:
        return row.text(self._mapping.text)

    def _gold(self, written: str) -> str:
        question = self._design.questions[0] if self._design else None
        return option_named(question, written) if question and question.type in ("choice", "scale") else written[:200]

    def _restore(self, row: Row, item: RowItem) -> list[tuple[str, str]]:
        first = (row.text(self._source), item.ident)
        if not self._is_export:
            return [first]
        cells = {name: None if at is None else row.cells[at] for name, at in self._own.items()}
        item.exported_key = cell_text(cells["key"])
        item.shown = self._plain(layout.structure(cells["shown"], dict, "shown"))
        item.data = self._plain(layout.structure(cells["data"], dict, "data")) | (item.data or {})
        origins = self._plain(layout.structure(cells["origins"], list, "origins"), mask=False)
        return [first, *((cell_text(one.get("source")), cell_text(one.get("id"))) for one in origins[1:])]

    def _plain(self, value: Any, mask: bool = True) -> Any:
        """A cell as JSON that any database stores, less what says who wrote the text."""
        if isinstance(value, str):
            value = value.replace("\0", "")
            return mask_contacts(value) if mask and self._mask else value
        if isinstance(value, dict):
            kept = ((str(key).replace("\0", ""), one) for key, one in value.items())
            return {key: self._plain(one, mask) for key, one in kept if not names_author(key)}
        if isinstance(value, list | tuple):
            return [self._plain(one, mask) for one in value]
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        return value if value is None or (isinstance(value, int) and abs(value) < 2**63) else cell_text(value)


def _checked_text(cell: Any) -> str:
    if isinstance(cell, (list, dict)):
        raise UserError("its text is a list or an object")
    text = cell_text(cell)
    if not _VISIBLE.search(text):
        raise UserError("its text is empty")
    if len(text) > LONGEST_TEXT:
        raise UserError("its text is longer than the limit of {n:,} characters", n=LONGEST_TEXT)
    if lost_its_letters(text):
        raise UserError('its letters have been replaced by "????"; save the original as "CSV UTF-8" or .xlsx')
    if text in _SPREADSHEET_ERRORS:
        raise UserError("its text is {text}: a spreadsheet took the words for a formula and lost them", text=text)
    return text
