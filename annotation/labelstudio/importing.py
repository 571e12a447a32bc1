"""Taking in a project that was made elsewhere, from the server or from its JSON export."""

import json
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from django.utils import timezone

from annotation.exchange.importing.items import Imported, import_items, source_name
from annotation.labelstudio.answers import Taker
from annotation.labelstudio.client import connect
from annotation.labelstudio.questions import (
    BY_ADDRESS,
    controls_in_config,
    controls_in_use,
    shown_fields,
    with_questions,
)
from annotation.labelstudio.shapes import Task
from annotation.labelstudio.texts import before_edits, imported_bare, is_address, item_of
from annotation.models.accounts import User
from annotation.models.labelstudio import LinkedProject
from annotation.models.studies import Study
from annotation.records.shapes import parse
from annotation.studies.creating import publish_design
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message, joined
from mtbias.text.files import Row, Table
from mtbias.text.files.encodings import find_encoding, is_unreadable, open_text
from mtbias.text.files.json_documents import document_records
from mtbias.text.files.source import Source

_TASKS_AT_ONCE = 200
# Those of Uthan's own exports, so that the importer of items restores `shown`, `data` and `key`.
_COLUMNS = ["id", "text", "context", "shown", "data", "key", "source", "answers", "origins"]


@dataclass(frozen=True)
class Options:
    source: str = ""
    take_questions: bool = False
    """Publish the project's questions as the study's next questionnaire."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """Or else the question that a control answers, where their names differ."""


def parse_matches(written: str) -> dict[str, str]:
    """From `control=question`, with commas between."""
    pairs = [[name.strip() for name in pair.split("=")] for pair in written.split(",") if pair.strip()]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise UserError("Write each match as the name in Label Studio, then =, then the question's: verdict=biased.")
    return dict(pairs)


def import_project(
    *, study: Study, number: int, options: Options, by: User | None = None, on_progress: Progress = no_progress
) -> dict[str, Any]:
    """Later pulls read this project too. Nothing is ever written to it."""
    with connect() as client, tempfile.TemporaryDirectory() as folder:
        project, path = client.project(number), Path(folder) / "tasks.json"
        links = LinkedProject.objects.filter(number=number, born=project.born)
        # The token sees every study's projects, and a researcher may not (rule 10).
        if by and not by.is_superuser and links.exists() and not links.filter(study=study).exists():
            raise UserError("Project {n} belongs to another study. Only an admin can import it.", n=number)
        # Fetched whole first, so that a cut connection leaves the study as it was.
        count = 0
        with path.open("w", encoding="utf-8") as file:
            for page in client.pages(number, on_progress=on_progress):
                print(json.dumps(page), file=file)
                count += len(page)
        result = import_export(
            study=study, path=path, name=project.title, config=project.config, options=options, by=by
        )
    if not links.filter(study=study, imported=False).exists():
        known = {"title": project.title[:200], "version": study.version, "renamed": options.renamed, "tasks": count}
        study.label_studio_projects.update_or_create(
            number=number, born=project.born, imported=True, defaults=known | {"pulled_at": timezone.now()}
        )
    return result


def import_export(
    *,
    study: Study,
    path: Path,
    options: Options,
    name: str | None = None,
    config: str = "",
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> dict[str, Any]:
    """Items, then answers. Importing the same again adds nothing, and a newer export brings its edits."""
    source, fields = Source(path, name), shown_fields(config)
    # A first reading, so that a file which breaks off is refused before any of it is stored.
    total = sum(1 for _ in _tasks(source))
    if not any(item_of(task, fields) for task in _tasks(source)):
        raise source.error(
            Message("it holds no task with a text. Export the project as JSON, and give its labelling config.")
        )
    if all(is_address(found[1].text) for task in _tasks(source) if (found := item_of(task, fields))):
        raise source.error(BY_ADDRESS)
    design = study.design
    if options.take_questions:
        if study.draft:
            raise UserError("The study's design has changes that are not published. Publish or discard them first.")
        design = with_questions(design, controls_in_config(config) if config else controls_in_use(_tasks(source)))
    if unknown := set(options.renamed.values()) - design.by_name.keys():
        raise UserError(
            'The study has no question named "{name}". It has {names}.',
            name=min(unknown),
            names=", ".join(design.by_name),
        )
    if design.model_dump() != study.design.model_dump():
        publish_design(study=study, design=design, by=by)

    table, items = Table(source.name, "json", _COLUMNS, _rows(study, source, fields), total), Imported()
    if next(table.rows(), None):
        named = options.source or source_name(source.name)
        items = import_items(study=study, table=table, source=named, by=by, on_progress=on_progress)
    taker, remaining, done = Taker(study, study.version, options.renamed, fields), _tasks(source), 0
    while tasks := list(islice(remaining, _TASKS_AT_ONCE)):
        taker.take(tasks)
        done += len(tasks)
        on_progress(done, total)
    taker.taken.strangers.clear()  # They are among the unusable rows, with the reason.
    return {
        "items": items.as_json(1000),
        "answers": taker.taken.as_json(),
        "summary": joined([items.summary, taker.taken.summary]),
        "warnings": [*items.warnings, *items.rejected.lines(5), *taker.taken.warnings],
    }


def _tasks(source: Source) -> Iterator[Task]:
    advice = Message("In Label Studio, export as JSON: JSON-MIN and CSV leave out the skips.")
    if not source.head.lstrip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe").startswith((b"[", b"{")):
        raise source.error(joined([Message("it is not JSON."), advice]))
    with open_text(source, find_encoding(source, None)) as stream:
        for number, record in enumerate(document_records(source, stream), 1):
            if not (isinstance(record, dict) and "data" in record):
                raise source.error(joined([Message("record {n:,} is not a task, which has `data`.", n=number), advice]))
            try:
                yield parse(Task, record)
            except UserError as error:
                raise source.error(Message("task {n:,}: {cause}", n=number, cause=error)) from None


def _rows(study: Study, source: Source, fields: list[str]) -> Callable[[], Iterator[Row]]:
    edited = before_edits(study)

    def read() -> Iterator[Row]:
        for number, task in enumerate(_tasks(source), 1):
            # The study has its own items already, and one that it lacks was erased.
            if task.is_from(study) or imported_bare(study, task, fields):
                continue
            found = item_of(task, fields)
            if found and found[0] in edited:
                continue
            if found is None or is_unreadable(json.dumps(task.data, ensure_ascii=False)):
                yield Row(number, [None] * len(_COLUMNS), Message("it has no text that can be read"))
            elif is_address(found[1].text):
                yield Row(number, [None] * len(_COLUMNS), Message("it holds the address of a file, and not its text"))
            else:
                key, item = found
                cells = [item.ident, item.text, item.context, item.shown, item.data, f"{item.key()}:{key}"]
                yield Row(number, [*cells, "", [], []])

    return read
