"""Reading what ODK Central and KoboToolbox export for one of our forms, as CSV or XLSX."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from annotation import audit
from annotation.database import in_chunks
from annotation.exchange.sheets.answers import ImportedAnswers, import_answer_rows
from annotation.exchange.sheets.lookup import short_hash
from annotation.exchange.sheets.reading import SheetRow
from annotation.models.accounts import User
from annotation.models.answers import How
from annotation.models.studies import Study
from annotation.records.receiving import receive
from fieldstudy.fieldwork.codes import card_holder
from fieldstudy.fieldwork.models.sessions import FieldSession
from mtbias.messages import Message
from mtbias.text.files import Row, Table, parse_number
from mtbias.text.files.values import parse_yes_no

EXPECTED_COLUMNS = ("annotator", "take_part", "uthan_session")
# Central writes group-field and Kobo group/field; either may leave the group out, or add /option for a 0/1 column.
_ANSWER = re.compile(r"(?i)(?:i\d+[-/.])?i(?P<item>\d+)(?P<worst>w?)_(?P<question>[a-z]\w*)(?:/(?P<option>.+))?")
_TURNED_DOWN = {"rejected", "not approved", "validation_status_not_approved"}


def import_submissions(*, study: Study, table: Table, by: User | None = None) -> ImportedAnswers:
    """Add the answers and consents. The same export twice adds nothing, and an edited answer is held."""
    export = _Export(table)
    # Read to the end first, so that a file which breaks off is refused before any of it is stored.
    keys = {row.text(export.session).strip() for row in table.rows() if not row.problem} - {""}
    if not keys:
        raise table.error(Message("it holds no submissions."))
    session = study.field_sessions.filter(key__in=keys).first()
    if session is None or len(keys) > 1:
        raise table.error(Message("its submissions are not all from one field session of this study."))
    consents: dict[str, dict[str, Any]] = {}
    rows = (answer for row in table.rows() for answer in export.answers(row, session, consents))
    result = import_answer_rows(study=study, rows=rows, via="odk", session_key=session.key)
    for chunk in in_chunks(list(consents.values())):
        receive(study=study, records=chunk, via="odk", session_key=session.key)
    result.warnings += table.warnings
    audit.record(by=by, action="answers.imported", study=study, subject=table.name, added=result.added)
    return result


class _Export:
    def __init__(self, table: Table) -> None:
        matches = enumerate(_ANSWER.fullmatch(name.strip()) for name in table.columns)
        self.columns = [(at, match) for at, match in matches if match]
        self.annotator, self.take_part, self.session = (table.find(name) for name in EXPECTED_COLUMNS)
        if not self.columns or None in (self.annotator, self.take_part, self.session):
            raise table.error(
                Message(
                    "this is not the export of an Uthan form, or it has labels for column names. In KoboToolbox, "
                    "export with “XML values and headers”."
                )
            )
        self.publish, self.how, self.version = (table.find(name) for name in ("publish", "how", "uthan_version"))
        self.review = table.find("ReviewState", "_validation_status")

    def answers(self, row: Row, session: FieldSession, consents: dict[str, dict[str, Any]]) -> Iterator[SheetRow]:
        """One submission's answers. Its consent is added to `consents`."""
        if problem := row.problem or self._objection(row):
            yield SheetRow(row.number, problem=problem)
            return
        if not (person := card_holder(session.study, row.text(self.annotator))):
            yield SheetRow(
                row.number, problem=Message('"{text}" is not the code on a card', text=row.text(self.annotator)[:40])
            )
            return
        version = int(parse_number(row.text(self.version)) or session.study.version)
        consent = {"kind": "consent", "person": person.uid, "version": version, "take_part": True}
        consent["publish"] = parse_yes_no(row.text(self.publish)) is True
        record_id = f"odk-{short_hash(consent)}"
        consents[record_id] = consent | {"id": record_id}
        how = row.text(self.how).strip().lower()
        more = {"how": how if how in How.values else How.ENTERED.value}
        for item, cells in self._cells(row).items():
            yield SheetRow(row.number, item=f"#{item}", annotator=person.code, cells=cells, version=version, more=more)

    def _objection(self, row: Row) -> str:
        if row.text(self.review).strip().lower() in _TURNED_DOWN:
            return Message("it was rejected in ODK or Kobo")
        return "" if parse_yes_no(row.text(self.take_part)) else Message("the person did not agree to take part")

    def _cells(self, row: Row) -> dict[str, dict[str, str]]:
        """By item and question, as someone would type them."""
        whole: dict[tuple[str, str], list[str]] = defaultdict(list)
        ticked: dict[tuple[str, str], list[str]] = defaultdict(list)
        for at, column in sorted(self.columns, key=lambda column: column[1]["worst"]):
            cell, place = row.text(at), (column["item"], column["question"].lower())
            if column["option"] and parse_yes_no(cell):
                ticked[place].append(column["option"])
            elif not column["option"] and cell.strip():
                whole[place].append(cell)
        cells: dict[str, dict[str, str]] = defaultdict(dict)
        for (item, question), parts in (ticked | whole).items():
            cells[item][question] = " ".join(parts)
        return cells
