"""What every format is read into: named columns and a stream of numbered rows."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from mtbias.errors import UserError
from mtbias.messages import Message, joined
from mtbias.text.files import limits
from mtbias.text.files.listing import rows_listed
from mtbias.text.files.names import AUTHOR_NAMES, CONTEXT_NAMES, ID_NAMES, TEXT_NAMES, column_key
from mtbias.text.files.values import cell_text

SAMPLE_ROWS = 200
_ON_A_PAGE = {
    "--text-column": Message("Choose one under “Text column”."),
    "--label-column": Message("Choose one under “Label column”."),
    "--stratum": Message("Choose one under “Sample by”."),
}


class Row(NamedTuple):
    number: int  # As a spreadsheet or an editor shows it, from 1.
    cells: list[Any]  # One for each column.
    problem: str | None = None  # Why this row could not be read; its cells are then not to be trusted.

    def text(self, column: int | None) -> str:
        return "" if column is None else cell_text(self.cells[column])


@dataclass
class Table:
    name: str
    format: str
    columns: list[str]
    read: Callable[[], Iterator[Row]]
    estimated_rows: int | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # 0 if the file has none.
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    most_rows: int = limits.ROWS
    of_documents: bool = False  # Whether each row is a paragraph, under "text" and "document".

    def warn(self, *said: str) -> None:
        """Some warnings are known only when the last row has been read."""
        self.warnings += [one for one in said if one not in self.warnings]

    def error(self, cause: str) -> UserError:
        return UserError(
            Message('{name}, sheet "{sheet}": {cause}', name=self.name, sheet=self.sheet, cause=cause)
            if self.sheet
            else Message("{name}: {cause}", name=self.name, cause=cause)
        )

    def rows(self) -> Iterator[Row]:
        """Every row that is not blank, from the top each time, without holding the file in memory."""
        for count, row in enumerate(self.read()):
            if count == self.most_rows:
                raise self.error(Message("it has more than {n:,} rows. Split it into several files.", n=self.most_rows))
            yield row

    def sound_rows(self) -> Iterator[Row]:
        """For callers that cannot leave a row out."""
        for row in self.rows():
            if row.problem:
                raise self.error(Message("row {n:,}: {cause}.", n=row.number, cause=row.problem))
            yield row

    def sample(self, count: int = SAMPLE_ROWS) -> list[Row]:
        return [row for row in islice(self.rows(), count) if not row.problem]

    def find(self, *names: str) -> int | None:
        """The first of these columns that the file has, whatever its case and padding."""
        for name in names:
            for same in (str.strip, column_key):
                found = [index for index, column in enumerate(self.columns) if same(column) == same(name)]
                if len(found) > 1:
                    raise self.error(
                        Message(
                            '{n} columns are named "{name}". Rename all but one.',
                            n=len(found),
                            name=self.columns[found[0]],
                        )
                    )
                if found:
                    return found[0]
        return None

    def column(self, name: str, option: str | None = None) -> int:
        """Like `find`, for a column that has to be there. `option` is how the user can name another."""
        found = self.find(name)
        ends = [at for at, column in enumerate(self.columns) if column_key(column).endswith(f".{column_key(name)}")]
        if found is None and len(ends) == 1 and self.format in ("json", "jsonl"):
            return ends[0]  # A nested field, by its own name.
        if found is None:
            said = Message('no column named "{name}". Found {names}.', name=name, names=self.listed())
            advice = _ON_A_PAGE.get(option or "", Message("")).in_commands(f"Choose one with {option}.")
            raise self.error(joined([said, advice]) if option else said)
        return found

    def text_column(self, name: str | None = None, *, besides: Collection[int] = ()) -> int:
        """`besides` holds the columns that are something else, such as the labels."""
        found = self.column(name, "--text-column") if name else self.guess_text_column()
        found = self.column("text", "--text-column") if found is None else found
        if found in besides:
            said = Message('the column "{name}" cannot be both the texts and their labels.', name=self.columns[found])
            raise self.error(joined([said, Message("Found {names}.", names=self.listed())]))
        if not name and len(self.columns) > 1 and column_key(self.columns[found].rpartition(".")[2]) not in TEXT_NAMES:
            self.warn(Message('The column "{name}" was taken as the text.', name=self.columns[found]))
        return found

    def guess_text_column(self) -> int | None:
        """The column named as text, or else the only one that holds sentences. None if that leaves a doubt."""
        if len(self.columns) == 1:
            return 0
        if (found := self.find("text", "text_original")) is not None:
            return found
        keys = [column_key(column.rpartition(".")[2]) for column in self.columns]
        named = [index for index, key in enumerate(keys) if key in TEXT_NAMES]
        if len(named) == 1 and keys[named[0]] == "text":
            return named[0]
        rows = self.sample()
        others = (*ID_NAMES, *AUTHOR_NAMES, *CONTEXT_NAMES)
        worded = [i for i, key in enumerate(keys) if key not in others and _holds_sentences([r.cells[i] for r in rows])]
        # A "comment" column beside a column of sentences may be somebody's notes on them.
        likely = [index for index in named if index in worded] or worded or named
        return likely[0] if len(likely) == 1 else None

    def listed(self) -> str:
        return rows_listed([f'"{column[:40]}"' for column in self.columns])


def _holds_sentences(cells: list[Any]) -> bool:
    texts = [cell for cell in cells if isinstance(cell, str) and cell.strip()]
    if len(texts) <= len(cells) / 2 or len(set(texts)) < len(texts) / 2:
        return False
    # Chinese and its neighbours put no spaces between words.
    worded = [text for text in texts if len(text.split()) > 2 or sum(c >= "\u3000" for c in text[:40]) > 5]
    return sum(sum(map(str.isalpha, text)) > len(text) / 3 for text in worded) >= len(texts) / 2
