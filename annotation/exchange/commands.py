from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from annotation.exchange.exporting.formats import FORMATS, ITEMS, ROWS
from annotation.exchange.releases.cli import release
from annotation.exchange.uploads import READING_OPTIONS
from annotation.quality.filters import STATES
from annotation.quality.methods import MAJORITY, METHODS
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, progress_bar, warn
from mtbias.plurals import counted
from mtbias.text.files.pieces import UNITS

commands = click.Group()
_FILE = click.Path(path_type=Path, readable=False)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """For a file whose layout was not found rightly."""
    for option in (
        click.option("--header-row", type=click.IntRange(0), help="The row that names the columns; 0 for none."),
        click.option("--separator", callback=lambda _, __, given: "\t" if given in ("tab", r"\t") else given),
        click.option("--encoding"),
        click.option("--sheet", help="Which sheet of a workbook."),
    ):
        command = option(command)
    return command


def _report(result: dict[str, Any], lines: Iterable[str], *, as_json: bool) -> None:
    for warning in result["warnings"]:
        warn(warning)
    emit(result, as_json=as_json, text="\n".join(lines))


@commands.command("import")
@click.argument("slug")
@click.argument("file", type=_FILE)
@click.option("--source", default="", help="Where the texts came from.  [default: the file's name]")
@click.option("--licence", default="", help="The source's licence, for releases.")
@click.option("--credit", default="", help="Whom a release should credit for the source.")
@click.option("--text-column", "text")
@click.option("--id-column", "id")
@click.option("--context-column", "context", help="Shown above the text.")
@click.option("--original-column", "original", help="What the text is a translation of.")
@click.option("--gold-column", "gold", help="The known answer to the first question.")
@click.option("--score-column", "score", help="A score from elsewhere.")
@click.option("--keep-column", "keep", multiple=True, help="Keep only these as extra data.  [default: all the rest]")
@click.option("--split", type=click.Choice(UNITS), help="Make an item of each, with the one before as its context.")
@click.option(
    "--mask", is_flag=True, help="Mask profile links, handles, emails, phone and id numbers, and listed names."
)
@click.option("--mask-names", type=_FILE, help="Names to add to the study's list, one on each line. Implies --mask.")
@click.option("--update", is_flag=True, help="Change the items that have these ids. They keep their answers.")
@click.option("--with-answers", is_flag=True, help="From one of Uthan's own exports, bring the answers too.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@reading_options
@json_option
def import_file(slug: str, file: Path, keep: tuple[str, ...], with_answers: bool, as_json: bool, **given: Any) -> None:
    """Add items from CSV, TSV, XLSX, JSON, JSONL, Parquet or plain text; or from DOCX, saved web pages, PDF and
    subtitles, or a ZIP or a folder of them. Masking does not find names in running text unless they are listed.
    """
    from annotation.exchange.importing.items import import_items
    from annotation.exchange.importing.mapping import ROLES, Choices
    from annotation.exchange.layout import holds_answers
    from annotation.exchange.sheets.answers import import_answers
    from mtbias.text.files import open_table, read_lines

    study = find_study(slug)
    if names := given.pop("mask_names"):
        given |= {"mask": True, "names": read_lines(names)}
    if with_answers and given["split"]:
        raise click.UsageError("Answers were given to whole texts. Leave out --split or --with-answers.")
    columns = {role: given.pop(role) for role in ROLES}
    reading = {name: given.pop(name) for name in READING_OPTIONS}
    table = open_table(file, expect=list(filter(None, columns.values())), **reading)
    if with_answers and not holds_answers(table):
        raise table.error("it is not an export with answers in it. Leave out --with-answers.")
    with progress_bar("Importing") as progress:
        choices = Choices(**columns, extra=keep or None)
        imported = import_items(study=study, table=table, choices=choices, on_progress=progress, **given)
        result, lines = imported.as_json(), [imported.summary, *imported.rejected.lines()]
        if with_answers and not imported.dry_run:
            answers = import_answers(study=study, table=table, on_progress=progress)
            result["answers"], lines = answers.as_json(), [*lines, answers.summary, *answers.rejected.lines()]
        elif not with_answers and holds_answers(table):
            result["warnings"].append("The file holds answers too. `uthan import-answers` brings them in.")
    _report(result, lines, as_json=as_json)


@commands.command("undo-import")
@click.argument("slug")
@click.option("--source", help="Undo this source's latest import, and not the study's.")
@click.option("--retire", is_flag=True, help="Retire the items that have been answered, and keep their answers.")
@json_option
def undo(slug: str, source: str | None, retire: bool, as_json: bool) -> None:
    """Take out the items of the latest import."""
    from annotation.exchange.importing.batches import latest_import
    from annotation.takeout.taking import take_out

    study = find_study(slug)
    batch = latest_import(study=study, source=source)
    with progress_bar("Removing") as progress:
        effect = take_out(study=study, kind="import", number=batch.pk, retire=retire, on_progress=progress)
    result = {"removed": effect.removed, "retired": effect.retired, "source": batch.source.name}
    retired = f" Retired {counted(effect.retired, 'item')}." if effect.retired else ""
    said = f"Removed {counted(effect.removed, 'item')} of the source {batch.source.name}.{retired}"
    emit(result, as_json=as_json, text=said)


@commands.command("import-answers")
@click.argument("slug")
@click.argument("file", type=_FILE)
@click.option("--questionnaire", type=click.IntRange(1), help="The version on the sheets.  [default: the latest]")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@reading_options
@json_option
def import_answers_file(
    slug: str, file: Path, questionnaire: int | None, dry_run: bool, as_json: bool, **reading: Any
) -> None:
    """Add answers from a table with the columns item, annotator, and one for each question."""
    from annotation.exchange.sheets.answers import import_answers
    from annotation.exchange.sheets.reading import expected_columns
    from mtbias.text.files import open_table

    study = find_study(slug)
    table = open_table(file, expect=expected_columns(study), **reading)
    with progress_bar("Importing") as progress:
        imported = import_answers(
            study=study, table=table, version=questionnaire, dry_run=dry_run, on_progress=progress
        )
    _report(imported.as_json(), [imported.summary, *imported.held.lines(), *imported.rejected.lines()], as_json=as_json)


@commands.command()
@click.argument("slug")
@click.option("-o", "--output", type=_FILE, required=True)
@click.option("--format", type=click.Choice(list(FORMATS)), help="[default: by the file's ending, or else jsonl]")
@click.option("--labels", type=click.Choice(list(METHODS)), default=MAJORITY, show_default=True)
@click.option("--rows", type=click.Choice(list(ROWS)), default=ITEMS, show_default=True, help="What each row is.")
@click.option("--search", "q", help="Only items with these words.")
@click.option("--source", help="Only items from this source.")
@click.option("--label", help="Only items with this label.")
@click.option("--state", type=click.Choice(list(STATES)))
@click.option("--min-score", type=float)
@click.option("--max-score", type=float)
@json_option
def export(slug: str, output: Path, format: str | None, labels: str, rows: str, as_json: bool, **filters: Any) -> None:
    """Write items with their labels, or every single answer."""
    from annotation.exchange.exporting.writing import export_study

    study, suffix = find_study(slug), output.suffix.lower()
    format = format or next((name for name in FORMATS if f".{name}" == suffix), "jsonl")
    with progress_bar("Exporting") as progress:
        count = export_study(
            study=study, path=output, format=format, rows=rows, labels=labels, filters=filters, on_progress=progress
        )
    result = {"rows": count, "format": format, "path": str(output)}
    emit(result, as_json=as_json, text=f"Wrote {counted(count, rows.removesuffix('s'))} to {output}, as {format}.")


commands.add_command(release)
