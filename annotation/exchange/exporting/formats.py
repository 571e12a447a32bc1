"""The formats of an export. A new one is a function `(path, export)` and a line here."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from mtbias.errors import UserError
from mtbias.messages import Message

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

ITEMS, ANSWERS = "items", "answers"
ROWS = {ITEMS: _("Items, each with its label and answers"), ANSWERS: _("Every single answer")}


@dataclass(frozen=True)
class Format:
    label: "StrOrPromise"
    suffix: str
    writer: str
    """By name, so that its libraries are loaded only when it is used."""
    rows: tuple[str, ...] = (ITEMS, ANSWERS)


_OURS = "annotation.exchange.exporting.writers"
FORMATS = {
    "jsonl": Format(_("JSONL, exact, for programs"), ".jsonl", f"{_OURS}.write_jsonl"),
    "csv": Format(_("CSV, safe to open in Excel"), ".csv", f"{_OURS}.write_csv"),
    "csv-exact": Format(_("CSV, exact, for programs"), ".csv", f"{_OURS}.write_exact_csv"),
    "xlsx": Format(_("Excel workbook"), ".xlsx", f"{_OURS}.write_xlsx"),
    "parquet": Format(_("Parquet, exact and small"), ".parquet", f"{_OURS}.write_parquet"),
    "label-studio": Format(
        _("Label Studio tasks, of items only"), ".json", "annotation.labelstudio.outgoing.write_tasks", (ITEMS,)
    ),
}


def check_format(format: str, rows: str) -> None:
    if format not in FORMATS or rows not in ROWS:
        raise UserError(f"An export is of {' or '.join(ROWS)}, as one of: {', '.join(FORMATS)}.")
    if rows not in FORMATS[format].rows:
        said = Message("That format holds items, each with its answers. For every single answer, choose another.")
        raise UserError(said.in_commands(f"The format {format} holds {' or '.join(FORMATS[format].rows)}, not {rows}."))
