"""Importing answers that were written down elsewhere. They enter by the same door as a phone's."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from annotation import audit
from annotation.design.parts import Design
from annotation.exchange.sheets.outcome import ImportedAnswers
from annotation.exchange.sheets.reading import SheetRow, sheet_rows, unused_columns
from annotation.exchange.sheets.storing import Storer
from annotation.models.accounts import User
from annotation.models.sheets import AnswerSheet
from annotation.models.studies import Study
from annotation.records.delivery import designs_of
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message, joined
from mtbias.text.files import Table
from mtbias.text.files.damage import check_not_spoiled

__all__ = ["ImportedAnswers", "import_answer_rows", "import_answers", "noted_sheet"]

_CHUNK = 400


def import_answers(
    *,
    study: Study,
    table: Table,
    version: int | None = None,
    dry_run: bool = False,
    most_rows: int | None = None,
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> ImportedAnswers:
    """`version` is the questionnaire that the sheets were printed from, by default the one in use.

    `most_rows` keeps a trial of a large file short.
    """
    design = _design(study, version)
    # A first reading, so that a file which breaks off is refused before any of it is stored.
    names = {row.annotator for row in islice(sheet_rows(study, table, design), most_rows)}
    check_not_spoiled(list(names), name=table.name)
    with noted_sheet(study=study, table=table, dry_run=dry_run, by=by) as sheet:
        result = import_answer_rows(
            study=study,
            rows=islice(sheet_rows(study, table, design), most_rows),
            version=version,
            sheet=sheet,
            dry_run=dry_run,
            on_progress=lambda done, _: on_progress(done, table.estimated_rows and max(done, table.estimated_rows)),
        )
    if result.rejected.count == result.rows and not result.consents:
        first = result.rejected.first if result.rejected.count else ""
        raise table.error(joined([Message("it holds no answer that can be used."), first]))
    result.warnings += table.warnings
    if unused := unused_columns(table, design):
        names_left = ", ".join(unused[:20])
        result.warnings.append(Message("These columns are not questions and were left out: {names}.", names=names_left))
    if not dry_run:
        audit.record(by=by, action="answers.imported", study=study, subject=table.name, added=result.added)
    return result


@contextmanager
def noted_sheet(*, study: Study, table: Table, dry_run: bool, by: User | None) -> Iterator[AnswerSheet | None]:
    """The row by which this file can be taken out again. It is kept only if the file brings something."""
    if dry_run:
        yield None
        return
    digest = hashlib.blake2b(ascii(table.columns).encode(), digest_size=16)
    for row in table.rows():
        digest.update(ascii(row.cells).encode())
    new = {"name": table.name[:200], "by": by}
    sheet, _ = study.answer_sheets.get_or_create(digest=digest.hexdigest(), defaults=new)
    try:
        yield sheet
    finally:
        study.answer_sheets.filter(pk=sheet.pk, records=None).delete()


def import_answer_rows(
    *,
    study: Study,
    rows: Iterable[SheetRow],
    via: str = "file",
    version: int | None = None,
    session_key: str = "",
    sheet: AnswerSheet | None = None,
    dry_run: bool = False,
    on_progress: Progress = no_progress,
) -> ImportedAnswers:
    """Keep the good rows. Rows that came before add nothing, and one that has changed since is held."""
    _design(study, version)
    storer, remaining = (
        Storer(study, version=version or study.version, via=via, sheet=sheet, dry_run=dry_run),
        iter(rows),
    )
    while chunk := list(islice(remaining, _CHUNK)):
        storer.take(chunk, session_key=session_key)
        on_progress(storer.result.rows, None)
    result = storer.finish()
    result.sheet = sheet.pk if sheet and sheet.records.exists() else None
    return result


def _design(study: Study, version: int | None) -> Design:
    designs = designs_of(study)
    if not designs:
        raise UserError("The study {name} is a draft with no questions yet. Open it first.", name=study.slug)
    if (version or study.version) not in designs:
        raise UserError("The study {name} has no questionnaire version {n}.", name=study.slug, n=version)
    return designs[version or study.version]
