"""Which of a file's columns is what."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from annotation.exchange import layout
from annotation.models.studies import Study
from mtbias.messages import Message
from mtbias.text.files import Table, rows_listed
from mtbias.text.files.authors import identifying_columns, names_author
from mtbias.text.files.names import CONTEXT_NAMES, ID_NAMES
from mtbias.text.keys import matching_key

ROLES = ("text", "id", "context", "original", "gold", "score")
_COMPARED_ROWS = 200_000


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
    warnings: tuple[str, ...] = ()


def find_columns(study: Study, table: Table, choices: Choices | None = None) -> tuple[Choices, list[Message]]:
    """`choices` with the rest found, and what was guessed. The text is "" if that leaves a doubt."""
    places, said = _find(study, table, choices or Choices())
    named = {role: "" if places[role] is None else table.columns[places[role]] for role in ROLES}
    return Choices(**named, extra=[table.columns[at] for at in places["extra"]]), said


def map_columns(study: Study, table: Table, choices: Choices) -> Mapping:
    table.text_column(choices.text or _own_text(table))  # It asks, or says what it guessed.
    places, said = _find(study, table, choices)
    for at in (*(places[role] for role in ROLES if role != "text"), *places["extra"]):
        if at is not None and names_author(table.columns[at]):
            raise table.error(
                Message('the column "{name}" says who wrote each text, and that is never kept.', name=table.columns[at])
            )
    return Mapping(**places, warnings=tuple(said))


def _find(study: Study, table: Table, choices: Choices) -> tuple[dict[str, Any], list[Message]]:
    own_items, own_answers = layout.is_item_export(table), layout.is_answer_export(table)
    personal = set() if own_items or own_answers else identifying_columns(table)
    said = []

    def place(name: str | None, option: str, usual: Sequence[str]) -> int | None:
        if name is None:
            return None if (found := table.find(*usual)) in personal else found
        return table.column(name, option) if name else None

    named = choices.text or _own_text(table)
    text = table.column(named, "--text-column") if named else table.guess_text_column()
    roles = {
        "id": place(choices.id, "--id-column", ["item"] if own_answers else ID_NAMES),
        "context": place(choices.context, "--context-column", [*CONTEXT_NAMES, "data.context"]),
        "original": place(choices.original, "--original-column", ["original"]),
        "gold": place(choices.gold, "--gold-column", ["gold"] if own_items else []),
        "score": place(choices.score, "--score-column", ["outside_score"] if own_items else []),
    }
    if choices.original is None and roles["original"] is not None and "translation" not in study.template:
        if _tells_texts_apart(table, text, roles["original"]):
            said.append(Message('One text has several originals, so "original" was taken as what each translates.'))
        else:
            roles["original"] = None
    roles = {role: None if at == text and role != "id" else at for role, at in roles.items()}
    if choices.extra is None:
        extra = [at for at in _others(table) if at not in personal]
    else:
        extra = [table.column(name, "--keep-column") for name in choices.extra]
    extra = [at for at in extra if at != text and at not in roles.values()]
    if dropped := sorted(personal - {text, *roles.values(), *extra}):
        names = rows_listed([f'"{table.columns[at][:40]}"' for at in dropped])
        said.append(Message("These columns seem to say who wrote each text, and are left out: {names}.", names=names))
    return {"text": text, **roles, "extra": tuple(extra)}, said


def _own_text(table: Table) -> str | None:
    return "item.text" if layout.is_answer_export(table) else None


def _others(table: Table) -> list[int]:
    """The columns that may be extra data."""
    if layout.is_answer_export(table):
        return []
    if layout.is_label_studio_export(table):
        # Its other columns are Label Studio's own, and name its annotators.
        return [at for at, name in enumerate(table.columns) if name.startswith("data.")]
    own = layout.ITEM_COLUMNS if layout.is_item_export(table) else ()
    return [at for at, name in enumerate(table.columns) if name not in own and not names_author(name)]


def _tells_texts_apart(table: Table, text: int | None, original: int) -> bool:
    """Whether rows with one text differ in what they translate, and so are different items."""
    seen: dict[int, int] = {}
    for row in islice(table.rows(), _COMPARED_ROWS if text is not None else 0):
        translated = hash(matching_key(row.text(original)))
        if not row.problem and seen.setdefault(hash(matching_key(row.text(text))), translated) != translated:
            return True
    return False
