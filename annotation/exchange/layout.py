"""The columns of Uthan's own exports, which it also has to recognise when they come back."""

import re
from typing import Any

import orjson

from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files import Table

# Each column's type: text, a whole number, a real number, yes or no, or a structure that flat formats hold as JSON.
ITEM_COLUMNS = {
    "id": "text",
    "text": "text",
    "source": "text",
    "score": "real",
    "rank": "whole",
    "label": "value",
    "answers": "json",
    "confidence": "real",
    "label_by": "text",
    "labels": "json",
    "skips": "whole",
    "context": "text",
    "shown": "json",
    "gold": "text",
    "outside_score": "real",
    "origins": "json",
    "data": "json",
    "key": "text",
    "labels_by": "json",
}
# A question's name has no dot, so these can stand beside a column for each question.
ANSWER_COLUMNS = {
    "item.text": "text",
    "item.source": "text",
    "answer.id": "text",
    "answer.status": "text",
    "answer.how": "text",
    "answer.version": "whole",
    "answer.current": "flag",
    "answer.counted": "flag",
    "answer.supersedes": "text",
    "answer.via": "text",
    "answer.marks": "text",
    "answer.session": "text",
    "answer.ms": "whole",
    "answer.received": "text",
}

# Text that a spreadsheet would run. Apostrophes before it count too, so that guarding can be undone exactly.
_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r])")


def guard_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_item_export(table: Table) -> bool:
    return {"id", "text", "source", "answers", "origins"} <= set(table.columns)


def is_answer_export(table: Table) -> bool:
    return {"item", "annotator", "item.text", "answer.id"} <= set(table.columns)


def is_label_studio_export(table: Table) -> bool:
    return "annotations" in table.columns and any(name.startswith("data.") for name in table.columns)


def pointers(table: Table) -> list[str]:
    """Where to take a file that holds more than an import of items can use."""
    pointer = Message(
        "This is an export from Label Studio, and only its items are taken here. For its annotations too, use the "
        "study's Label Studio page, or `uthan label-studio import`."
    )
    return [pointer] if is_label_studio_export(table) else []


def holds_answers(table: Table) -> bool:
    if not is_item_export(table):
        return is_answer_export(table)
    at = table.column("answers")
    return any(row.cells[at] not in ("[]", [], "", None) for row in table.rows())


def is_guarded(table: Table) -> bool:
    return table.format in ("csv", "tsv") and (is_item_export(table) or is_answer_export(table))


def structure(cell: Any, kind: type, column: str) -> Any:
    """The list or object in a cell of an export, which a flat format holds as JSON."""
    try:
        value = orjson.loads(cell) if isinstance(cell, str) and cell.strip() else cell or kind()
    except orjson.JSONDecodeError:
        value = None
    if not isinstance(value, kind) or (isinstance(value, list) and not all(isinstance(one, dict) for one in value)):
        raise UserError('the cell under "{name}" is not as Uthan exported it', name=column)
    return value
