"""What was found in an uploaded file, and what would be made of it, for the user to check before anything is added."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from django.http import QueryDict

from annotation.exchange import layout
from annotation.exchange.importing.advice import LONG_TEXTS, unmasked
from annotation.exchange.importing.forms import MappingForm
from annotation.exchange.importing.items import source_name
from annotation.exchange.importing.mapping import ROLES, Choices, find_columns, map_columns
from annotation.exchange.importing.names import names_in
from annotation.exchange.importing.rows import RowReader
from annotation.exchange.uploads import Upload
from annotation.items.adding import NewItem
from annotation.models.studies import Study
from mtbias.errors import UserError
from mtbias.text.bijoy import BIJOY_WARNING, looks_like_bijoy
from mtbias.text.files import Table
from mtbias.text.files.authors import names_author
from mtbias.text.files.pieces import UNITS, proposed_split
from mtbias.text.files.workbooks import SeveralSheets

SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_ITEMS = 6, 30, 8
_OPTIONS = ("source", "licence", "credit", "mask", "split", "update")
_TICKS = ("mask", "answers", "update")


class Preview:
    """`told` is what the user has filled in so far, if anything; it is checked only if they are `submitting` it."""

    def __init__(
        self, study: Study, upload: Upload, reading: Mapping[str, Any], told: QueryDict | None, submitting: bool = True
    ) -> None:
        self._study, self.upload, self._reading = study, upload, dict(reading)
        self.form: MappingForm | None = None
        self.sheets: list[str] = []
        self.sheet = self.error = ""
        try:
            self._look(upload.open(reading), told, submitting)
        except UserError as error:
            self.form, self.sheets = None, error.sheets if isinstance(error, SeveralSheets) else []
            self.error = "" if self.sheets else error.message
            # Carried unseen until the file can be read again.
            self.carried = [
                (name, value)
                for name, values in (told.lists() if told else ())
                for value in values
                if name in (*ROLES, *MappingForm.base_fields)
            ]

    def job_params(self, *, dry_run: bool) -> dict[str, Any]:
        assert self.form
        said = self.form.cleaned_data
        map_columns(self._study, self.table, Choices(**self.form.columns))
        if said["answers"] and said["split"]:
            raise UserError("Answers were given to whole texts, so they cannot come in with texts that are split.")
        self.form.keep_names(self._study)
        return {
            "upload": self.upload.token,
            "reading": self._reading,
            "columns": self.form.columns,
            "options": {name: said[name] for name in _OPTIONS} | {"dry_run": dry_run},
            "answers": said["answers"] and self.holds_answers,
        }

    def _look(self, table: Table, told: QueryDict | None, submitting: bool) -> None:
        self.table, self.sheets, self.sheet = table, table.sheets, table.sheet or ""
        sample = table.sample()
        shown = [at for at, name in enumerate(table.columns) if not names_author(name)]
        self.columns = [table.columns[at] for at in shown[:SHOWN_COLUMNS]]
        self.rows = [(row.number, [row.text(at) for at in shown[:SHOWN_COLUMNS]]) for row in sample[:SHOWN_ROWS]]
        self.may_update = self._study.items.exists()
        self.holds_answers = layout.holds_answers(table)
        found, doubts = find_columns(self._study, table)
        filled = self._as_found(found) | (_still_true(told, table.columns) if told else {})
        self.unsure = not filled["text"]

        # Until the text's column is known, any may be it.
        candidates = [table.columns.index(filled["text"])] if filled["text"] else shown[:SHOWN_COLUMNS]
        texts = [" ".join(row.text(at) for at in candidates) for row in sample]
        proposed = next(filter(None, (proposed_split(table, at) for at in candidates)), "")
        filled.setdefault("split", "" if self.holds_answers else proposed)
        self.proposal = LONG_TEXTS if proposed else ""
        names = []
        with suppress(UserError):  # It is said when the form is sent.
            names = names_in([filled["names"]])
        self.maskable = unmasked(texts, names)
        self.items = [] if self.unsure else self._first_items(filled, names)
        bijoy = [BIJOY_WARNING] * any(map(looks_like_bijoy, texts))
        self.warnings, self.doubts = table.warnings + layout.pointers(table) + bijoy, doubts
        keepable = [table.columns[at] for at in shown]
        self.form = MappingForm(told if submitting else None, table=table, keepable=keepable, initial=filled)

    def _as_found(self, found: Choices) -> dict[str, Any]:
        table = self.table
        source = "" if layout.is_item_export(table) or layout.is_answer_export(table) else source_name(table.name)
        return vars(found) | {"source": source} | MappingForm.names_of(self._study)

    def _first_items(self, filled: dict[str, Any], names: list[str]) -> list[NewItem]:
        items = []
        with suppress(UserError):  # Columns that do not go together are refused when the form is sent.
            mapping = map_columns(self._study, self.table, Choices(**{role: filled[role] for role in ROLES}, extra=[]))
            split = filled["split"] if filled["split"] in UNITS else None
            reader = RowReader(self.table, mapping, design=None, mask=filled["mask"], names=names, split=split)
            for piece in islice(reader.pieces(), SHOWN_ITEMS):
                with suppress(UserError):
                    items.append(reader.read(piece)[0])
        return items


def _still_true(told: QueryDict, columns: list[str]) -> dict[str, Any]:
    """What was told, less choices of columns that the file does not have as it is read this time."""
    kept: dict[str, Any] = {name: told[name] for name in MappingForm.base_fields if name in told and name != "extra"}
    kept |= {name: name in told for name in _TICKS}
    # Choices that were made among other columns say nothing of these.
    before = told.getlist("offered") or columns
    if set(before) & set(columns):
        kept |= {role: told[role] for role in ROLES if told.get(role) in columns or told.get(role) == ""}
        kept["extra"] = [name for name in columns if name in told.getlist("extra")]
    if not kept.get("text"):
        kept.pop("text", None)
    kept.pop("offered", None)
    return kept
