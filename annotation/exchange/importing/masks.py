"""What is kept of a row's cells: never who wrote it, and with masking, nothing else that identifies a person."""

import math
from collections.abc import Iterable
from typing import Any

from mtbias.messages import Message
from mtbias.text.files import cell_text
from mtbias.text.files.authors import names_author
from mtbias.text.files.pieces import Piece
from mtbias.text.masking import mask_contacts
from mtbias.text.personal import find_details, is_contact

NAMES_ARE_NOT_FOUND = Message("Masking does not find names in running text, other than those on the study's list.")


class Masks:
    def __init__(self, *, on: bool, names: Iterable[str] = ()) -> None:
        self.on, self.names = on, tuple(names)
        self._document, self._stand_in = "", ""

    def text(self, text: str) -> str:
        return mask_contacts(text, self.names) if self.on and text else text

    def ident(self, ident: str) -> str:
        """An id that is somebody's handle or number is dropped. Any other long number is only an id."""
        if not (self.on and ident):
            return ident
        kinds = {detail.kind for detail in find_details(ident, self.names)}
        return "" if is_contact(ident) or kinds - {"phone", "id"} else ident

    def document(self, name: str, row: int) -> str:
        """Masked, the names of two documents could become one, so such a name gives way to its first row's number."""
        if name != self._document:
            self._document, self._stand_in = name, self.ident(name.replace("\0", "")) or f"document {row}"
        return self._stand_in

    def place_of(self, piece: Piece) -> dict[str, Any]:
        """For an item's extra data."""
        return {"document": self.document(piece.document, piece.row.number), "place": piece.place}

    def value(self, value: Any) -> Any:
        """A cell as JSON that any database stores, less what says who wrote the text."""
        if isinstance(value, str):
            return self.text(value.replace("\0", ""))
        if isinstance(value, dict):
            kept = ((str(key).replace("\0", ""), one) for key, one in value.items())
            return {key: self.value(one) for key, one in kept if not names_author(key)}
        if isinstance(value, list | tuple):
            return [self.value(one) for one in value]
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if isinstance(value, int) and abs(value) < 2**63:
            return "[phone]" if self.on and is_contact(str(value)) else value
        return value if value is None else cell_text(value)
