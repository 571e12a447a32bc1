"""What was found in an uploaded file, for the user to check before anything is added."""

from collections.abc import Mapping
from typing import Any

from annotation.exchange import layout
from annotation.exchange.importing.forms import MappingForm
from annotation.exchange.importing.items import source_name
from annotation.exchange.importing.mapping import Choices, map_columns, names_author
from annotation.exchange.uploads import Upload
from annotation.models.studies import Study
from mtbias.errors import UserError
from mtbias.text.bijoy import BIJOY_WARNING, looks_like_bijoy
from mtbias.text.files import Table
from mtbias.text.files.workbooks import SeveralSheets
from mtbias.text.masking import mask_contacts

SHOWN_ROWS, SHOWN_COLUMNS = 6, 30


class Preview:
    def __init__(self, study: Study, upload: Upload, reading: Mapping[str, Any], chosen: Any) -> None:
        self._study, self.upload, self._reading = study, upload, dict(reading)
        self.form: MappingForm | None = None
        self.sheets: list[str] = []
        self.sheet = self.error = ""
        try:
            self._look(upload.open(reading), chosen)
        except UserError as error:
            self.sheets = error.sheets if isinstance(error, SeveralSheets) else []
            self.error = "" if self.sheets else error.message

    def job_params(self, *, dry_run: bool) -> dict[str, Any]:
        assert self.form
        said = self.form.cleaned_data
        map_columns(self._study, self.table, Choices(**self.form.columns))
        return {
            "upload": self.upload.token,
            "reading": self._reading,
            "columns": self.form.columns,
            "options": {name: said[name] for name in ("source", "licence", "credit", "mask")} | {"dry_run": dry_run},
            "answers": said["answers"] and self.holds_answers,
        }

    def _look(self, table: Table, chosen: Any) -> None:
        self.table, self.sheets, self.sheet = table, table.sheets, table.sheet or ""
        sample = table.sample()
        shown = [at for at, name in enumerate(table.columns) if not names_author(name)]
        self.left_out = [name for name in table.columns if names_author(name)]
        self.columns = [table.columns[at] for at in shown[:SHOWN_COLUMNS]]
        self.rows = [(row.number, [row.text(at) for at in shown[:SHOWN_COLUMNS]]) for row in sample[:SHOWN_ROWS]]
        self.holds_answers = layout.holds_answers(table)
        try:
            found = map_columns(self._study, table, Choices())
        except UserError:
            found = None
        texts = [row.text(found.text) for row in sample] if found else []
        self.unsure = found is None and chosen is None
        self.warnings = table.warnings + layout.pointers(table) + [BIJOY_WARNING] * any(map(looks_like_bijoy, texts))
        self.maskable = sum(mask_contacts(text) != text for text in texts)
        self.sampled = len(texts)
        source = "" if layout.is_item_export(table) or layout.is_answer_export(table) else source_name(table.name)
        keepable = [table.columns[at] for at in shown]
        self.form = MappingForm(chosen, table=table, found=found, keepable=keepable, source=source)
