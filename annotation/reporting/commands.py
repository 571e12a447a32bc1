from pathlib import Path

import click

from annotation.mending.actions import find_item
from annotation.quality.methods import MAJORITY, METHODS
from annotation.quality.printing import report_text
from annotation.quality.report import study_report
from annotation.quality.yield_table import yield_csv, yield_latex
from annotation.studies.creating import find_study
from mtbias.atomic import replacing
from mtbias.console import emit, json_option, progress_bar

commands = click.Group()


@commands.command()
@click.argument("slug")
@click.option("--labels", type=click.Choice(list(METHODS)), default=MAJORITY, show_default=True)
@click.option("--yield-table", type=click.Choice(["csv", "latex"]), help="Print only the yield table, in this format.")
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Write one page to hand in.")
@click.option("--language", type=click.Choice(["bn", "en"]), default="en", show_default=True, help="Of that page.")
@click.option("--quote", "quoted", metavar="ID", multiple=True, help="Quote this item there, and no unnamed ones.")
@json_option
def report(
    slug: str,
    labels: str,
    yield_table: str | None,
    html: Path | None,
    language: str,
    quoted: tuple[str, ...],
    as_json: bool,
) -> None:
    """Print a study's progress, yield and agreement, or write a report to hand in."""
    if yield_table and (as_json or html):
        raise click.UsageError(f"Choose either --yield-table or {'--json' if as_json else '--html'}.")
    study = find_study(slug)
    if html:
        from annotation.reporting.page import report_page

        page = report_page(study=study, language=language, quoted=[find_item(study, one).pk for one in quoted] or None)
        with replacing(html) as scratch:
            scratch.write_text(page, encoding="utf-8")
        emit({"path": str(html)}, as_json=as_json, text=f"Wrote the report to {html}.")
        return
    with progress_bar("Working out the figures") as advance:
        figures = study_report(study=study, labels=labels, on_progress=advance)
    if yield_table:
        table = yield_csv(figures) if yield_table == "csv" else yield_latex(figures, simulated=study.simulated)
        click.echo(table.encode(), nl=False)
    else:
        emit(figures, as_json=as_json, text=report_text(figures))
