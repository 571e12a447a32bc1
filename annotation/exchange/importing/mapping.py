"""Which of a file's columns is what."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotation.exchange import layout
from annotation.models.studies import Study
from mtbias.messages import Message
from mtbias.text.files import Table
from mtbias.text.files.names import AUTHOR_NAMES, CONTEXT_NAMES, ID_NAMES, PERSONAL_NAMES, column_key

ROLES = ("text", "id", "context", "original", "gold", "score")


@dataclass(frozen=True)
class Choices:
    """Columns by name. None leaves it to be found, and "" means that there is no such column."""

    text: str | None = None
    id: str | None = None
    context: str | None = None
    original: str | None = None
    gold: str | None = None
    score: str | None = None
    extra: Sequence[str] | None = None


@dataclass(frozen=True)
class Mapping:
    """Columns by place."""

    text: int
    id: int | None
    context: int | None
    original: int | None
    gold: int | None
    score: int | None
    extra: tuple[int, ...]


def names_author(column: str) -> bool:
    """Whether a column says who wrote the text, as `author` and `user.name` do."""
    return any(column_key(part) in AUTHOR_NAMES for part in column.split("."))


def map_columns(study: Study, table: Table, choices: Choices) -> Mapping:
    own_items, own_answers = layout.is_item_export(table), layout.is_answer_export(table)

    def place(name: str | None, option: str, usual: Sequence[str]) -> int | None:
        return table.find(*usual) if name is None else table.column(name, option) if name else None

    text = table.text_column(choices.text or ("item.text" if own_answers else None))
    roles = {
        "id": place(choices.id, "--id-column", ["item"] if own_answers else ID_NAMES),
        "context": place(choices.context, "--context-column", [*CONTEXT_NAMES, "data.context"]),
        "original": place(
            choices.original, "--original-column", ["original"] if "translation" in study.template else []
        ),
        "gold": place(choices.gold, "--gold-column", ["gold"] if own_items else []),
        "score": place(choices.score, "--score-column", ["outside_score"] if own_items else []),
    }
    roles = {role: None if at == text and role != "id" else at for role, at in roles.items()}
    if choices.extra is not None:
        extra = [table.column(name, "--keep-column") for name in choices.extra]
    elif layout.is_label_studio_export(table):
        # Its other columns are Label Studio's own, and name its annotators.
        given = [(at, name.removeprefix("data.")) for at, name in enumerate(table.columns) if name.startswith("data.")]
        extra = [at for at, name in given if not (names_author(name) or column_key(name) in PERSONAL_NAMES)]
    else:
        extra = [
            at
            for at, name in enumerate(table.columns)
            if not (own_answers or (own_items and name in layout.ITEM_COLUMNS))
            and not (names_author(name) or column_key(name) in PERSONAL_NAMES)
        ]
    extra = [at for at in extra if at != text and at not in roles.values()]
    for at in (*roles.values(), *extra):
        if at is not None and names_author(table.columns[at]):
            raise table.error(
                Message('the column "{name}" says who wrote each text, and that is never kept.', name=table.columns[at])
            )
    return Mapping(text=text, extra=tuple(extra), **roles)
