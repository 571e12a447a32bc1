"""Reading a list of people. A list names them, so no copy of it is kept."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings

from mtbias.messages import Message

if TYPE_CHECKING:
    from mtbias.text.files import Table

LABEL_NAMES = ("label", "name", "full name", "person", "participant", "annotator", "নাম", "লেবেল")
GROUP_NAMES = ("group", "team", "village", "দল", "গ্রুপ", "গ্রাম")


class Listed(NamedTuple):
    row: int
    label: str
    group: str = ""


def read_list(path: Path, *, name: str | None = None, label_column: str = "", group_column: str = "") -> list[Listed]:
    """With no header that says otherwise, the first column holds the labels and the second the groups."""
    from mtbias.text.files import open_table

    expected = [*LABEL_NAMES, *GROUP_NAMES, *filter(None, [label_column, group_column])]
    table = open_table(path, name=name, expect=expected)
    label = table.column(label_column) if label_column else table.find(*LABEL_NAMES)
    group = table.column(group_column) if group_column else table.find(*GROUP_NAMES)
    if label is None:
        if group is not None:
            raise table.error(_no_labels(table))
        # The reader may have taken the first person for a header.
        table = open_table(path, name=name, header_row=0) if table.header_row else table
        label, group = _by_place(table)
    if label == group:
        raise table.error(Message("one column cannot hold both the labels and the groups."))
    return [Listed(row.number, row.text(label), row.text(group)) for row in table.sound_rows()]


def read_sent(chunks: Iterable[bytes], *, name: str, label_column: str = "", group_column: str = "") -> list[Listed]:
    with tempfile.TemporaryDirectory(dir=settings.UTHAN_CACHE) as folder:
        with (path := Path(folder) / "list").open("wb") as copy:
            copy.writelines(chunks)
        return read_list(path, name=name, label_column=label_column, group_column=group_column)


def _by_place(table: "Table") -> tuple[int, int | None]:
    rows = table.sample()
    # A column with no letters in it numbers the rows.
    worded = [at for at in range(len(table.columns)) if any(map(str.isalpha, "".join(row.text(at) for row in rows)))]
    if len(worded) > 2:
        raise table.error(_no_labels(table))
    return worded[0] if worded else 0, worded[1] if worded[1:] else None


def _no_labels(table: "Table") -> Message:
    return Message(
        'no column is named "label" or "name". Found {names}. Say which column holds the labels.', names=table.listed()
    )
