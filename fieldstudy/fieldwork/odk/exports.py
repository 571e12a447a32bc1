"""Reading what ODK Central and KoboToolbox export for one of our forms, as CSV or XLSX."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from annotation import audit
from annotation.exchange.sheets.answers import ImportedAnswers, import_answer_rows, noted_sheet
from annotation.exchange.sheets.lookup import short_hash
from annotation.exchange.sheets.reading import SheetRow
from annotation.models.accounts import User
from annotation.models.answers import How
from annotation.models.studies import Study
from fieldstudy.fieldwork.codes import read_code
from fieldstudy.fieldwork.models.returns import Submission
from mtbias.messages import Message
from mtbias.text.files import Row, Table, parse_number
from mtbias.text.files.values import parse_yes_no

EXPECTED_COLUMNS = ("annotator", "take_part", "uthan_session")
# Central writes group-field and Kobo group/field; either may leave the group out, or add /option for a 0/1 column.
_ANSWER = re.compile(r"(?i)(?:i\d+[-/.])?i(?P<item>\d+)(?P<worst>w?)_(?P<question>[a-z]\w*)(?:/(?P<option>.+))?")
_REVISION = re.compile(r"(?i)(?:i\d+[-/.])?revision(\d+)")
_KEYS = ("KEY", "_id", "_uuid", "meta-instanceID", "meta/instanceID", "instanceID")
_TURNED_DOWN = {"rejected", "not approved", "validation_status_not_approved"}


def import_submissions(*, study: Study, table: Table, dry_run: bool = False, by: User | None = None) -> ImportedAnswers:
    """Add the answers and consents. The same export twice adds nothing.

    An edited answer is held, and so is each submission on a card after the first.
    """
    export = _Export(study, table)
    # Read to the end first, so that a file which breaks off is refused before any of it is stored.
    keys = {row.text(export.session).strip() for row in table.rows() if not row.problem} - {""}
    if not keys:
        raise table.error(Message("it holds no submissions."))
    session = study.field_sessions.filter(key__in=keys).first()
    if session is None or len(keys) > 1:
        raise table.error(Message("its submissions are not all from one field session of this study."))
    holders = export.card_holders(table)
    with noted_sheet(study=study, table=table, dry_run=dry_run, by=by) as sheet:
        rows = (answer for row in table.rows() for answer in export.answers(row, holders))
        result = import_answer_rows(
            study=study, rows=rows, via="odk", session_key=session.key, sheet=sheet, dry_run=dry_run
        )
        if sheet and export.key is not None:
            Submission.objects.filter(sheet=sheet).delete()
            Submission.objects.bulk_create(Submission(sheet=sheet, code=code, key=key) for code, key in export.taken)
    result.warnings += table.warnings
    if not dry_run:
        audit.record(by=by, action="answers.imported", study=study, subject=table.name, added=result.added)
    return result


class _Export:
    def __init__(self, study: Study, table: Table) -> None:
        self.study = study
        matches = enumerate(_ANSWER.fullmatch(name.strip()) for name in table.columns)
        self.columns = [(at, match) for at, match in matches if match]
        edits = enumerate(_REVISION.fullmatch(name.strip()) for name in table.columns)
        self.revisions = {match[1]: at for at, match in edits if match}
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
        # Editing a submission in Kobo changes its _uuid, but not its _id.
        self.key = next((at for name in _KEYS if (at := table.find(name)) is not None), None)
        self.sent = table.find("SubmissionDate", "_submission_time")
        self.taken: set[tuple[str, str]] = set()
        """Each card's code, with the key of its submission, where this export has that one."""

    def card_holders(self, table: Table) -> dict[str, str]:
        """By a card's code, the key of the submission that has it: one imported before, or else the first sent."""
        earlier = Submission.objects.filter(sheet__study=self.study).values_list("code", "key")
        holders = dict(earlier) if self.key is not None else {}
        usable = (row for row in table.rows() if not (row.problem or self._objection(row)))
        # Central lists the latest first.
        for _, _, code, key in sorted(
            (row.text(self.sent), row.number, self._code(row), self._key(row)) for row in usable
        ):
            holders.setdefault(code, key)
        return holders

    def answers(self, row: Row, holders: dict[str, str]) -> Iterator[SheetRow]:
        """One submission's answers, each with its consent."""
        if problem := row.problem or self._objection(row):
            yield SheetRow(row.number, problem=problem)
            return
        if not (code := self._code(row)):
            typed = row.text(self.annotator)[:40]
            yield SheetRow(row.number, problem=Message('"{text}" is not the code on a card', text=typed))
            return
        key, how = self._key(row), row.text(self.how).strip().lower()
        given = SheetRow(
            row.number,
            annotator=code,
            version=int(parse_number(row.text(self.version)) or self.study.version),
            more={"how": how if how in How.values else How.ENTERED.value},
            agreed=True,
            publish=row.text(self.publish),
            submission=key,
        )
        if holders[code] == key:
            self.taken.add((code, key))
        else:
            given.doubt = Message("it is a second submission on the card {code}, perhaps by someone else", code=code)
        cells = self._cells(row)
        for item, said in cells.items():
            revision = int(parse_number(row.text(self.revisions.get(item))) or 0)
            yield replace(given, item=f"#{item}", cells=said, revision=revision)
        if not cells:
            yield given

    def _code(self, row: Row) -> str:
        found = read_code(self.study, row.text(self.annotator))
        return found[1] if found else ""

    def _key(self, row: Row) -> str:
        return short_hash(row.text(self.key).strip().removeprefix("uuid:") or f"row {row.number}")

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
