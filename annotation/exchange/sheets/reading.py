"""The rows of a sheet of answers, or of one of Uthan's own exports."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from annotation.design.parts import Design
from annotation.exchange import layout
from annotation.models.studies import Study
from annotation.records.pooling import pool_of
from mtbias.errors import UserError
from mtbias.text.files import Row, Table, cell_text, parse_number

CONSENT_COLUMN = "consent.publish"


@dataclass
class SheetRow:
    """One person's answer to one item, as it was written down."""

    number: int
    item: str = ""
    annotator: str = ""
    cells: dict[str, Any] = field(default_factory=dict)
    """By question name."""
    source: str = ""
    text: str = ""
    publish: str = ""
    """Whether they agreed on paper to have their answers published."""
    id: str = ""
    """The record's id, if the row has one. Otherwise it is made from the item and the person."""
    version: int | None = None
    revision: int | None = None
    more: dict[str, Any] = field(default_factory=dict)
    """Other fields of the answer's record: how, status, supersedes."""
    exported: bool = False
    agreed: bool = False
    """They said that they take part, whatever they said of publishing."""
    submission: str = ""
    doubt: str = ""
    """Why its answer is to be held, though nothing in the row is wrong."""
    problem: str | None = None

    @property
    def gives_only_consent(self) -> bool:
        written = any(cell_text(cell).strip() for cell in (self.item, *self.cells.values()))
        return not written and bool(self.agreed or self.publish.strip())


def expected_columns(study: Study) -> list[str]:
    return ["item", "annotator", *(study.design.by_name if study.version else ())]


def sheet_rows(study: Study, table: Table, design: Design) -> Iterator[SheetRow]:
    rows = table.rows()
    if layout.is_guarded(table):
        rows = (row._replace(cells=[layout.unguard_formula(cell) for cell in row.cells]) for row in rows)
    if layout.is_item_export(table):
        return _from_item_export(table, rows)
    if layout.is_answer_export(table):
        pool = pool_of(study)
        names = {*pool.questions, *(name for each in pool.designs.values() for name in each.by_name)}
        return _from_answer_export(table, rows, names)
    return _from_sheet(table, rows, design)


def unused_columns(table: Table, design: Design) -> list[str]:
    """A column that is no question may be a misspelt one."""
    if layout.is_item_export(table) or layout.is_answer_export(table):
        return []
    used = {*_question_columns(table, design).values(), *_other_columns(table, design).values()}
    return [name for at, name in enumerate(table.columns) if at not in used]


def _other_columns(table: Table, design: Design) -> dict[str, int | None]:
    def unless_asked(name: str) -> int | None:
        return None if name in design.by_name else table.find(name)

    item, annotator = table.find("item", "item_id"), table.find("annotator", "annotator_id")
    return {
        "item": table.column("item") if item is None else item,
        "annotator": table.column("annotator") if annotator is None else annotator,
        "source": unless_asked("source"),
        "text": unless_asked("text"),
        "publish": table.find(CONSENT_COLUMN),
    }


def _question_columns(table: Table, design: Design) -> dict[str, int]:
    columns = {}
    for question in design.questions:
        at = table.find(question.name, *question.prompt.values())
        if at is None and question is design.questions[0]:
            at = table.find(*(name for name in ("answer", "label") if name not in design.by_name))
        if at is not None:
            columns[question.name] = at
        elif question.when is None and not question.optional:
            columns[question.name] = table.column(question.name)
    return columns


def _from_sheet(table: Table, rows: Iterator[Row], design: Design) -> Iterator[SheetRow]:
    others, questions = _other_columns(table, design), _question_columns(table, design)
    for row in rows:
        written: dict[str, Any] = {name: row.text(at) for name, at in others.items()}
        cells = {name: row.cells[at] for name, at in questions.items()}
        yield SheetRow(row.number, cells=cells, problem=row.problem, **written)


def _from_answer_export(table: Table, rows: Iterator[Row], questions: set[str]) -> Iterator[SheetRow]:
    for row in rows:
        cells = dict(zip(table.columns, row.cells, strict=True))
        answer = {name.removeprefix("answer."): cell for name, cell in cells.items() if name.startswith("answer.")}
        answer |= {"annotator": cells["annotator"], "values": {name: cells.get(name) for name in questions}}
        yield _exported(row, cells["item"], cells.get("item.source"), cells["item.text"], answer)


def _from_item_export(table: Table, rows: Iterator[Row]) -> Iterator[SheetRow]:
    for row in rows:
        cells = dict(zip(table.columns, row.cells, strict=True))
        try:
            answers = [{}] if row.problem else layout.structure(cells["answers"], list, "answers")
        except UserError as error:
            yield SheetRow(row.number, problem=error.message)
        else:
            yield from (_exported(row, cells["id"], cells["source"], cells["text"], answer) for answer in answers)


def _exported(row: Row, item: Any, source: Any, text: Any, answer: dict[str, Any]) -> SheetRow:
    version, values = parse_number(answer.get("version")), answer.get("values")
    return SheetRow(
        row.number,
        item=cell_text(item),
        annotator=cell_text(answer.get("annotator")),
        cells=values if isinstance(values, dict) else {},
        source=cell_text(source),
        text=cell_text(text),
        id=cell_text(answer.get("id")),
        version=int(version) if version else None,
        more={name: cell_text(answer[name]) for name in ("status", "how", "supersedes") if answer.get(name)},
        exported=True,
        problem=row.problem,
    )
