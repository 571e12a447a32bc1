"""Reading a list of people. A list names them, so no copy of it is kept."""

import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings

from mtbias.messages import Message

if TYPE_CHECKING:
    from mtbias.text.files import Row, Table

LABEL_NAMES = ("label", "name", "full name", "person", "participant", "annotator", "নাম", "লেবেল")
GROUP_NAMES = ("group", "team", "village", "দল", "গ্রুপ", "গ্রাম")


class Listed(NamedTuple):
    row: int
    label: str
    group: str = ""


class PeopleList(NamedTuple):
    rows: list[Listed]
    warnings: list[str]


def read_list(
    path: Path, *, name: str | None = None, label_column: str = "", group_column: str = "", pasted: bool = False
) -> PeopleList:
    """With no header that says otherwise, the first column holds the labels and the second the groups."""
    from mtbias.text.files import open_table

    expected = [*LABEL_NAMES, *GROUP_NAMES, *filter(None, [label_column, group_column])]
    reopen = partial(open_table, path, name=name, expect=expected)
    table = reopen()
    if table.find(*LABEL_NAMES) is None and _is_unsplit(table):
        reopen = partial(reopen, separator=",")
        table = reopen()
    label = table.column(label_column) if label_column else table.find(*LABEL_NAMES)
    group = table.column(group_column) if group_column else table.find(*GROUP_NAMES)
    if label is None and group is None:
        # The reader may have taken the first person for a header, or one with no group for a title.
        return _by_place(table if table.header_row is None else reopen(header_row=0), pasted)
    if label is None:
        raise table.error(_no_labels(table))
    if label == group:
        raise table.error(Message("one column cannot hold both the labels and the groups."))
    rows = [Listed(row.number, row.text(label), row.text(group)) for row in table.sound_rows()]
    return PeopleList(rows, table.warnings)


def read_sent(chunks: Iterable[bytes], **options: Any) -> PeopleList:
    """As `read_list`, for a list that is not a file yet."""
    with tempfile.TemporaryDirectory(dir=settings.UTHAN_CACHE) as folder:
        with (path := Path(folder) / "list").open("wb") as copy:
            copy.writelines(chunks)
        return read_list(path, **options)


def _is_unsplit(table: "Table") -> bool:
    """A line such as "Rina Das, Rangpur" looks to the reader like a sentence."""
    return len(table.columns) == 1 and table.format != "xlsx" and any("," in row.text(0) for row in table.sample())


def _below_titles(rows: list["Row"]) -> list["Row"]:
    """In a file whose rows hold a group, a few lines at the top that hold one thing each are a title."""
    alone = [sum(bool(row.text(at).strip()) for at in range(len(row.cells))) < 2 for row in rows]
    first = alone.index(False) if False in alone else 0
    return rows if any(alone[first:]) else rows[first:]


def _by_place(table: "Table", pasted: bool) -> PeopleList:
    rows = list(table.sound_rows())
    rows = rows if pasted else _below_titles(rows)
    # A column with no letters in it holds serial numbers or phone numbers.
    worded = [at for at in range(len(table.columns)) if any(map(str.isalpha, "".join(row.text(at) for row in rows)))]
    if len(worded) > 2:
        raise table.error(_no_labels(table))
    label, group = worded[0] if worded else 0, worded[1] if worded[1:] else None
    warnings = [*table.warnings]
    if rows and not pasted:
        row, column = rows[0].number, label + 1
        warnings.append(
            Message("With no header, the labels were read from row {row} on, in column {n}.", row=row, n=column)
        )
    return PeopleList([Listed(row.number, row.text(label), row.text(group)) for row in rows], warnings)


def _no_labels(table: "Table") -> Message:
    return Message(
        'no column is named "label" or "name". Found {names}. Say which column holds the labels.', names=table.listed()
    )
