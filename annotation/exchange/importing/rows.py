"""From a row of a file, or a piece of one, to an item, or to the reason why it cannot be one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from annotation.design.parts import Design
from annotation.exchange import layout
from annotation.exchange.importing.mapping import Mapping
from annotation.exchange.importing.masks import Masks
from annotation.exchange.sheets.cells import option_named
from annotation.items.adding import NewItem
from annotation.items.editing import LONGEST_TEXT
from mtbias.errors import UserError
from mtbias.text.files import Row, Table, cell_text, parse_number
from mtbias.text.files.damage import flaw_in
from mtbias.text.files.pieces import Piece, read_pieces
from mtbias.text.files.values import is_missing

LONGEST_ID = 500

# An item, and the sources and ids that one of Uthan's own exports remembers for it.
Entry = tuple[NewItem, list[tuple[str, str]]]


@dataclass(slots=True)
class RowItem(NewItem):
    exported_key: str = ""

    def key(self, matching: str | None = None) -> str:
        """The key that the item had where it was exported, unless it has been edited since."""
        key = NewItem.key(self, matching)
        unedited = self.exported_key and re.fullmatch(f"{key}:([0-9a-f]{{32}})", self.exported_key)
        return unedited[1] if unedited else key


class RowReader:
    def __init__(
        self,
        table: Table,
        mapping: Mapping,
        *,
        design: Design | None,
        mask: bool,
        names: Iterable[str] = (),
        split: str | None = None,
    ) -> None:
        self.table, self.mapping, self.split = table, mapping, split
        self.masks, self._design = Masks(on=mask, names=names), design
        self._document = table.columns.index("document") if "document" in table.columns else None
        self._extra = [(table.columns[at], at) for at in mapping.extra]
        self._own = {name: table.find(name) for name in ("shown", "data", "origins", "key")}
        self._is_export = layout.is_item_export(table)
        self._source = (
            table.find("item.source", "source") if self._is_export or layout.is_answer_export(table) else None
        )
        self.masked = 0

    def pieces(self) -> Iterator[Piece]:
        table = self.table
        if layout.is_guarded(table):
            table = replace(table, read=lambda: map(_unguarded, self.table.read()))
        return read_pieces(table, self.mapping.text, self.split, named=self._ident)

    def read(self, piece: Piece) -> Entry:
        """`UserError` gives a row's flaw."""
        row, at = piece.row, self.mapping
        item = RowItem(_checked_text(piece, at.text), self._ident(row), row.number, row.text(at.context))
        if piece.place > 1:
            item.context = piece.context[-LONGEST_TEXT:]
        if len(item.ident) > LONGEST_ID or len(item.context) > LONGEST_TEXT:
            raise UserError(
                "its id is longer than {n} characters, or its context than {m:,}", n=LONGEST_ID, m=LONGEST_TEXT
            )
        if "\0" in item.text or "\0" in item.ident or "\0" in item.context:
            raise UserError("it holds a NUL character, which is not text")
        item.outside_score, cells = self._score(row), row.cells
        if self._extra:
            item.data = {name: self.masks.value(cells[i]) for name, i in self._extra if cells[i] not in (None, "")}
        origins = self._restore(row, item) if self._source is not None else []
        if piece.place:
            origins = self._place(piece, item, origins)
        else:
            self._read_whole(row, item)
        if self.masks.on:
            text, context = self.masks.text(item.text), self.masks.text(item.context)
            self.masked += text != item.text or (context != item.context and piece.place < 2)
            item.text, item.context = text, context
        return item, origins

    def _ident(self, row: Row) -> str:
        return self.masks.ident(row.text(self.mapping.id).strip())

    def _read_whole(self, row: Row, item: RowItem) -> None:
        """What is true of a whole text, and not of each sentence in it."""
        if self.mapping.gold is not None:
            item.gold = self._gold(row.text(self.mapping.gold))
        if original := row.text(self.mapping.original):
            item.shown = (item.shown or {}) | {"source": self.masks.value(original)}
        if self._document is not None and (self.table.of_documents or "document" in (item.data or ())):
            item.data = (item.data or {}) | {"document": self.masks.document(row.text(self._document), row.number)}

    def _place(self, piece: Piece, item: RowItem, origins: list[tuple[str, str]]) -> list[tuple[str, str]]:
        data = item.data or {}
        if "place" in data and not self._is_export:
            data["place in the file"] = data["place"]
        item.data, item.shown = data | self.masks.place_of(piece), None
        item.ident = piece.ident(item.ident)
        return [(source, piece.ident(ident)) for source, ident in origins]

    def _score(self, row: Row) -> float | None:
        at = self.mapping.score
        if at is None or is_missing(row.cells[at]):
            return None
        if (score := parse_number(row.cells[at])) is None:
            raise UserError('its score, "{text}", is not a number, or is an ambiguous one', text=row.text(at)[:40])
        return score

    def _gold(self, written: str) -> str:
        question = self._design.questions[0] if self._design else None
        options = question.options if question and question.kind.one_option else ()
        # "None" is no answer, unless it is one of the options.
        if is_missing(written) and written.strip().casefold() not in (option.value.casefold() for option in options):
            return ""
        return option_named(question, written) if question and options else written[:200]

    def _restore(self, row: Row, item: RowItem) -> list[tuple[str, str]]:
        first = (row.text(self._source), item.ident)
        if not self._is_export:
            return [first]
        cells = {name: None if at is None else row.cells[at] for name, at in self._own.items()}
        item.exported_key = cell_text(cells["key"])
        item.shown = self.masks.value(layout.structure(cells["shown"], dict, "shown"))
        data = layout.structure(cells["data"], dict, "data")
        item.data = self.masks.value(data) | (item.data or {})
        if isinstance(data.get("document"), str):
            item.data["document"] = self.masks.document(data["document"], row.number)
        origins = Masks(on=False).value(layout.structure(cells["origins"], list, "origins"))
        others = ((cell_text(one.get("source")), self.masks.ident(cell_text(one.get("id")))) for one in origins[1:])
        return [first, *others]


def _unguarded(row: Row) -> Row:
    return row._replace(cells=[layout.unguard_formula(cell) for cell in row.cells])


def _checked_text(piece: Piece, column: int) -> str:
    if piece.row.problem:
        raise UserError(piece.row.problem)
    if isinstance(piece.row.cells[column], (list, dict)):
        raise UserError("its text is a list or an object")
    if flaw := flaw_in(piece.text):
        raise UserError(flaw)
    if len(piece.text) > LONGEST_TEXT:
        raise UserError("its text is longer than the limit of {n:,} characters", n=LONGEST_TEXT)
    return piece.text
