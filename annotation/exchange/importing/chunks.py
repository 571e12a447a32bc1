"""Reading a file's items a chunk at a time, and accounting for every row that gives none."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from annotation.exchange.importing.advice import LONG_TEXTS, unmasked
from annotation.exchange.importing.masks import NAMES_ARE_NOT_FOUND
from annotation.exchange.importing.rows import Entry, RowReader
from annotation.exchange.rejections import RowList
from annotation.items.adding import CHUNK
from mtbias.console import Progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.bijoy import BIJOY_WARNING, looks_like_bijoy
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.pieces import proposed_split

_CHECKED_FOR_BIJOY = 200  # In each chunk.
_SHARED_IDS = Message("Some ids stand for several texts. All are kept, but a sheet of answers cannot name them by id.")


class Account(Protocol):
    masked: int
    rejected: RowList
    warnings: list[str]


def read_chunks(reader: RowReader, result: Account, on_progress: Progress) -> Iterator[list[Entry]]:
    table, pieces, done = reader.table, reader.pieces(), 0

    def warn(*said: str) -> None:
        result.warnings += [one for one in dict.fromkeys(said) if one not in result.warnings]

    while some := list(islice(pieces, CHUNK)):
        chunk = []
        for piece in some:
            try:
                chunk.append(reader.read(piece))
            except UserError as error:
                result.rejected.add(piece.row.number, error.message)
        if len(some) >= 100 or not done:  # A short tail is too little to judge by.
            check_not_spoiled([piece.text for piece in some], name=table.name)
        warn(*_warnings(chunk))
        result.masked = reader.masked
        yield chunk
        done += len(some)
        rows = some[-1].row.number if reader.split else done
        on_progress(rows, table.estimated_rows and max(table.estimated_rows, rows))
    if not done:
        raise table.error(Message("it has a header but no rows."))
    if done == result.rejected.count:
        raise table.error(Message("none of its {n:,} rows can be used. {cause}", n=done, cause=result.rejected.first))
    warn(*table.warnings, *reader.mapping.warnings, *advice_on(reader))


def advice_on(reader: RowReader) -> list[Message]:
    """What the choices leave undone."""
    table, at = reader.table, reader.mapping
    said = [LONG_TEXTS] if not reader.split and proposed_split(table, at.text) else []
    if reader.split and any(row.text(at.gold) or row.text(at.original) for row in table.sample()):
        said.append(Message("A gold answer or an original belongs to a whole text, so its pieces have none."))
    if reader.masks.on:
        return [*said, NAMES_ARE_NOT_FOUND]
    return said + unmasked([row.text(at.text) for row in table.sample()], reader.masks.names)


def _warnings(chunk: list[Entry]) -> Iterator[str]:
    if any(looks_like_bijoy(item.text) for item, _ in chunk[:_CHECKED_FOR_BIJOY]):
        yield BIJOY_WARNING
    texts: dict[str, str] = {}
    named = (item for item, origins in chunk if item.ident and not origins)
    if any(texts.setdefault(item.ident, item.text) != item.text for item in named):
        yield _SHARED_IDS
