"""Columns that say who wrote each text, by their name or by what they hold."""

from mtbias.text.files.names import AUTHOR_NAMES, PERSONAL_NAMES, column_key
from mtbias.text.files.table import Table
from mtbias.text.personal import is_contact


def names_author(column: str) -> bool:
    """Whether a column says who wrote the text, as `author` and `user.name` do."""
    return any(column_key(part) in AUTHOR_NAMES for part in column.split("."))


def identifying_columns(table: Table) -> set[int]:
    """Those that are named for a person's details, or whose first cells are mostly handles, addresses or phones."""
    rows, found = table.sample(), set()
    for at, name in enumerate(table.columns):
        cells = [cell for row in rows if (cell := row.text(at)[:500].strip())]
        named = names_author(name) or column_key(name.rpartition(".")[2]) in PERSONAL_NAMES
        if named or sum(map(is_contact, cells)) > len(cells) / 2:
            found.add(at)
    return found
