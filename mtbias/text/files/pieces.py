"""A table's texts cut into sentences or paragraphs, each of which knows where it stood."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files.table import Row, Table
from mtbias.text.reflowing import Wrapping
from mtbias.text.sentences import each_paragraph, each_sentence

_CUTTERS = {"sentences": each_sentence, "paragraphs": each_paragraph}
UNITS = tuple(_CUTTERS)
LONG_TEXT = 400  # Characters: more than a phone shows at once.


class Piece(NamedTuple):
    number: int  # From 1 through the file; the row's own number if nothing is split.
    row: Row  # If it has a problem, or no text, it is one piece.
    text: str
    document: str = ""
    place: int = 0  # From 1 in its document; 0 if it was not split.
    context: str = ""  # The piece before it in its document.

    def ident(self, of_row: str) -> str:
        """Its own id, given its row's. A spreadsheet would take 3-4 or 3:4 for a date or a time."""
        return f"{of_row}_{self.place}" if of_row and self.place else of_row


def read_pieces(
    table: Table, column: int, split: str | None, *, named: Callable[[Row], str] = lambda row: ""
) -> Iterator[Piece]:
    """Every row's text: whole, or cut into the `split` of `UNITS`.

    Rows in a run with one value under "document" are one document. Any other row is a document of its own, which
    `named` may give a name.
    """
    if not split:
        return _whole(table, column)
    if split not in _CUTTERS:
        raise UserError('Texts cannot be split into "{name}". Choose sentences or paragraphs.', name=split)
    return _cut(table, column, _CUTTERS[split], named)


def proposed_split(table: Table, column: int) -> str | None:
    """Sentences, if a fifth of the first texts hold several and are long, or are the paragraphs of a document."""
    texts = [row.text(column) for row in table.sample()]
    shortest = 0 if table.of_documents else LONG_TEXT
    several = sum(len(text) > shortest and len(list(each_sentence(text[:5000]))) > 1 for text in texts)
    wrapped = table.format == "text" and Wrapping.of(texts)
    return "sentences" if wrapped or (texts and several >= len(texts) / 5) else None


def _whole(table: Table, column: int) -> Iterator[Piece]:
    number = 0
    for row in table.rows():
        number = max(number + 1, row.number)  # A record with a list in it gives several rows of one number.
        yield Piece(number, row, "" if row.problem else row.text(column))


def _cut(
    table: Table, column: int, cut: Callable[[str], Iterator[str]], named: Callable[[Row], str]
) -> Iterator[Piece]:
    document_at = table.find("document")
    number, place, before, last = 0, 0, "", None
    for row in _unwrapped(table) if table.format == "text" else table.rows():
        text = "" if row.problem else row.text(column)
        if not text.strip() or isinstance(row.cells[column], list | dict):
            number, before = number + 1, ""
            yield Piece(number, row, text)
            continue
        given = row.text(document_at).strip() if document_at != column else ""
        if not given or given != last:
            place, before = 0, ""
        last, document = given, given or named(row) or f"{table.name}:{row.number}"
        for piece in cut(text):
            number, place = number + 1, place + 1
            yield Piece(number, row, piece, document, place, before)
            before = piece


def _unwrapped(table: Table) -> Iterator[Row]:
    """Plain text whose lines were broken at a margin has a row for each paragraph, numbered by its first line."""
    wrapping = Wrapping.of([row.text(0) for row in table.sample()])
    if wrapping is None:
        yield from table.rows()
        return
    table.warn(Message("Its lines seem to be broken at a margin, so they were joined into paragraphs."))
    held: list[Row] = []
    for row in table.rows():
        goes_on = held and not (row.problem or held[-1].problem) and row.number == held[-1].number + 1
        if held and not (goes_on and wrapping.continues(held[-1].text(0)) and len(held) < 1000):
            yield _joined(held)
            held = []
        held.append(row)
    if held:
        yield _joined(held)


def _joined(rows: list[Row]) -> Row:
    return rows[0]._replace(cells=[" ".join(row.text(0).strip() for row in rows)])
