"""Importing answers that were written down elsewhere. They enter by the same door as a phone's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from annotation import audit
from annotation.design.parts import Design
from annotation.design.values import check_values
from annotation.exchange.rejections import RowList
from annotation.exchange.sheets.cells import value_of
from annotation.exchange.sheets.lookup import Items, People, short_hash
from annotation.exchange.sheets.reading import CONSENT_COLUMN, SheetRow, sheet_rows, unused_columns
from annotation.models.accounts import User
from annotation.models.answers import Outcome
from annotation.models.people import Kind
from annotation.models.studies import Study
from annotation.records.delivery import designs_of
from annotation.records.receiving import receive
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files import Table, cell_text
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.values import is_missing, parse_yes_no

_CHUNK = 400
_NO_ANSWER = {"skip": Outcome.SKIPPED, "skipped": Outcome.SKIPPED, "বাদ": Outcome.SKIPPED, "unclear": Outcome.UNCLEAR}
CHANGED = Message(
    "it has changed since an earlier upload; the first answer stands, and this one waits for a researcher"
)

Record = dict[str, Any]
Answered = tuple[SheetRow, Record]


@dataclass
class ImportedAnswers:
    added: int = 0
    duplicates: int = 0
    held: RowList = field(default_factory=RowList)
    rejected: RowList = field(default_factory=RowList)
    warnings: list[str] = field(default_factory=list)

    def as_json(self, most_rows: int | None = None) -> dict[str, Any]:
        return {
            "added": self.added,
            "duplicates": self.duplicates,
            "held": self.held.listed[:most_rows],
            "held_count": self.held.count,
            "rejected": self.rejected.listed[:most_rows],
            "rejected_count": self.rejected.count,
            "warnings": self.warnings,
        }

    @property
    def summary(self) -> str:
        return Message(
            "Answers added: {n:,}. There already: {n2:,}. Held: {n3:,}. Unusable: {n4:,}.",
            n=self.added,
            n2=self.duplicates,
            n3=self.held.count,
            n4=self.rejected.count,
        )


def import_answers(
    *,
    study: Study,
    table: Table,
    version: int | None = None,
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> ImportedAnswers:
    """`version` is the questionnaire that the sheets were printed from, by default the one in use."""
    design = _design(study, version)
    # A first reading, so that a file which breaks off is refused before any of it is stored.
    names = {row.annotator for row in sheet_rows(study, table, design)}
    check_not_spoiled(list(names), name=table.name)
    rows = sheet_rows(study, table, design)
    result = import_answer_rows(
        study=study,
        rows=rows,
        version=version,
        on_progress=lambda done, _: on_progress(done, table.estimated_rows and max(done, table.estimated_rows)),
    )
    if not (result.added or result.duplicates or result.held.count):
        first = f" {result.rejected.first}" if result.rejected.count else ""
        raise table.error(f"it holds no answer that can be used.{first}")
    result.warnings += table.warnings
    if unused := unused_columns(table, design):
        result.warnings.append(
            Message("These columns are not questions and were left out: {names}.", names=", ".join(unused[:20]))
        )
    audit.record(by=by, action="answers.imported", study=study, subject=table.name, added=result.added)
    return result


def import_answer_rows(
    *,
    study: Study,
    rows: Iterable[SheetRow],
    via: str = "file",
    version: int | None = None,
    session_key: str = "",
    on_progress: Progress = no_progress,
) -> ImportedAnswers:
    """Keep the good rows. Rows that came before add nothing, and one that has changed since is held."""
    _design(study, version)
    sheet, remaining, done = _Sheet(study, version or study.version), iter(rows), 0
    while chunk := list(islice(remaining, _CHUNK)):
        for key, answers in sheet.by_session(sheet.answers_in(chunk)).items():
            sheet.deliver(answers, via=via, session_key=session_key or key)
        done += len(chunk)
        on_progress(done, None)
    sheet.result.rejected.listed.sort(key=lambda entry: entry["row"])
    return sheet.result


def _design(study: Study, version: int | None) -> Design:
    designs = designs_of(study)
    if not designs:
        raise UserError("The study {name} is a draft with no questions yet. Open it first.", name=study.slug)
    if (version or study.version) not in designs:
        raise UserError("The study {name} has no questionnaire version {n}.", name=study.slug, n=version)
    return designs[version or study.version]


class _Sheet:
    def __init__(self, study: Study, version: int) -> None:
        self.result = ImportedAnswers()
        self._study, self._version, self._designs = study, version, designs_of(study)
        self._items, self._people = Items(study), People(study)
        self._said: dict[str, list[int]] = {}
        self._consents: set[str] = set()

    def answers_in(self, rows: list[SheetRow]) -> list[Answered]:
        located = []
        for row in rows:
            try:
                if row.problem:
                    raise UserError(row.problem)
                located.append((row, self._items.find(row.item, source=row.source, text=row.text)))
            except UserError as error:
                self.result.rejected.add(row.number, error.message)
        contents, answers = Items.contents({item for _, item in located}), []
        for row, item in located:
            try:
                answers.append((row, self._answer(row, item, *contents[item])))
            except UserError as error:
                self.result.rejected.add(row.number, error.message)
        return answers

    def by_session(self, answers: list[Answered]) -> dict[str, list[Answered]]:
        """An answer belongs to the field session at which its person was enrolled."""
        groups: dict[str, list[Answered]] = {}
        for row, answer in answers:
            groups.setdefault(self._people.sessions.get(answer["person"], ""), []).append((row, answer))
        return groups

    def deliver(self, answers: list[Answered], *, via: str, session_key: str) -> None:
        earlier = self._study.answers.filter(record_id__in=[answer["id"] for _, answer in answers])
        known = {id: said for id, *said in earlier.values_list("record_id", "item", "status", "values")}
        records, sent = [], []
        for row, answer in answers:
            records += self._people.enrolment(answer["person"]) + self._consent(row, answer)
            said = [answer["item"], answer["status"], answer["values"]]
            # Compared here, since the same row makes another record once a new questionnaire is out.
            if known.get(answer["id"]) == said:
                self.result.duplicates += 1
            else:
                records.append(answer)
                sent.append((row.number, answer["id"], answer["id"] in known))
                known.setdefault(answer["id"], said)
        receipt = receive(
            study=self._study, records=records, via=via, session_key=session_key, new_people=Kind.IMPORTED
        )
        for number, record_id, changed in sent:
            if record_id in receipt.held:
                self.result.held.add(number, CHANGED if changed else receipt.held[record_id])
            elif record_id in receipt.dropped:
                self.result.rejected.add(number, Message("its annotator has withdrawn, or the answer was erased"))
            else:
                self.result.added += 1

    def _answer(self, row: SheetRow, item: int, text: str, shown: dict[str, Any]) -> Record:
        version = row.version if row.version in self._designs else self._version
        design = self._designs[version]
        first = cell_text(row.cells.get(design.questions[0].name)).strip().lower()
        status = None if first in design.questions[0].option_values else _NO_ANSWER.get(first)
        answer = {"kind": "answer", "item": item, "version": version, "values": {}}
        answer |= {"status": str(status or Outcome.ANSWERED), "how": "alone" if row.exported else "entered", **row.more}
        if answer["status"] == Outcome.ANSWERED:
            given = {
                question.name: value_of(question, row.cells.get(question.name), text=text, exported=row.exported)
                for question in design.questions
            }
            answer["values"] = check_values(design, given, text=text, shown=shown)
        if not is_missing(row.publish) and parse_yes_no(row.publish) is None:
            raise UserError('"{text}" under "{name}" is not yes or no', text=row.publish[:40], name=CONSENT_COLUMN)
        answer["person"] = self._people.find(row.annotator)
        return answer | {"id": row.id or self._id_for(answer)}

    def _id_for(self, answer: Record) -> str:
        """One for each person and item. Another answer of theirs in the same file is kept too, and does not count."""
        pair = short_hash(answer["person"], answer["item"])
        said, content = self._said.setdefault(pair, []), hash(repr((answer["status"], answer["values"])))
        if content not in said:
            said.append(content)
        return f"sheet-{pair}-{said.index(content)}"

    def _consent(self, row: SheetRow, answer: Record) -> list[Record]:
        publish = parse_yes_no(row.publish) if row.publish else None
        record_id = f"consent-{short_hash(answer['person'], answer['version'], publish)}"
        if publish is None or record_id in self._consents:
            return []
        self._consents.add(record_id)
        consent = {"id": record_id, "kind": "consent", "person": answer["person"], "version": answer["version"]}
        return [consent | {"take_part": True, "publish": publish, "how": "paper"}]
