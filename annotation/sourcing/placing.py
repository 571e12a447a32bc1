"""Where in its file each found text stood: its id there and, if it was split, its document and its context."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from annotation.exchange.importing.advice import LONG_TEXTS
from annotation.exchange.importing.masks import Masks
from annotation.exchange.importing.rows import LONGEST_ID
from annotation.items.editing import LONGEST_TEXT
from annotation.sourcing.files import reading
from annotation.sourcing.inputs import Inputs
from mtbias.text.files import Row, Table, open_table
from mtbias.text.files.authors import identifying_columns
from mtbias.text.files.names import ID_NAMES
from mtbias.text.files.pieces import proposed_split, read_pieces


@dataclass(frozen=True)
class Place:
    row: int | None
    ident: str = ""
    context: str = ""
    data: dict[str, Any] = field(default_factory=dict)


def find_places(inputs: Inputs, numbers: Collection[int], masks: Masks) -> tuple[dict[int, Place], list[str]]:
    """By the number that a method knows each text by, and with any warnings."""
    role = next((role for role in ("corpus", "originals") if inputs.given(role)), None)
    if role is None or not numbers:
        return {}, []
    file, named, split = inputs.file(role), inputs.text_column(role), inputs.split(role)
    with reading(file) as path:
        expect = [*inputs.run.params.get("strata", ()), *filter(None, [named])]
        table = open_table(path, name=file.name, expect=expect, any_size=True)
        text_at, id_at = table.text_column(named), id_column(table, inputs.run.params.get("id_column"))
        warnings: list[str] = [LONG_TEXTS] if role == "corpus" and not split and proposed_split(table, text_at) else []
        if not (split or table.of_documents or id_at is not None):
            return {}, warnings

        def ident(row: Row) -> str:
            return masks.ident(row.text(id_at).replace("\0", "").strip()[:LONGEST_ID])

        places, last = {}, max(numbers)
        for piece in takewhile(lambda one: one.number <= last, read_pieces(table, text_at, split, named=ident)):
            if piece.number in numbers:
                data = masks.place_of(piece) if piece.place else {}
                if table.of_documents and not data:
                    data = {"document": masks.document(piece.row.text(1), piece.row.number)}
                context = masks.value(piece.context[-LONGEST_TEXT:])
                places[piece.number] = Place(piece.row.number, piece.ident(ident(piece.row)), context, data)
    return places, warnings


def id_column(table: Table, name: str | None) -> int | None:
    found = table.column(name) if name else table.find(*ID_NAMES)
    return None if not name and found in identifying_columns(table) else found
