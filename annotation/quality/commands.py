import click

from annotation.quality.methods import MAJORITY, METHODS
from annotation.quality.printing import report_text
from annotation.quality.report import study_report
from annotation.quality.yield_table import yield_csv, yield_latex
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, progress_bar

commands = click.Group()


@commands.command()
@click.argument("slug")
@click.option("--labels", type=click.Choice(list(METHODS)), default=MAJORITY, show_default=True)
@click.option("--yield-table", type=click.Choice(["csv", "latex"]), help="Print only the yield table, in this format.")
@json_option
def report(slug: str, labels: str, yield_table: str | None, as_json: bool) -> None:
    """Print a study's progress, yield and agreement."""
    if yield_table and as_json:
        raise click.UsageError("Choose either --yield-table or --json.")
    study = find_study(slug)
    with progress_bar("Working out the figures") as advance:
        figures = study_report(study=study, labels=labels, on_progress=advance)
    if yield_table:
        table = yield_csv(figures) if yield_table == "csv" else yield_latex(figures, simulated=study.simulated)
        click.echo(table.encode(), nl=False)
    else:
        emit(figures, as_json=as_json, text=report_text(figures))
