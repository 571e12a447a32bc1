import click

from annotation.jobs.running import run_now
from annotation.studies.creating import find_study
from annotation.tuples.making import APPEARANCES
from annotation.tuples.tasks import KIND, job_params
from mtbias.console import emit, json_option

commands = click.Group()


@commands.command()
@click.argument("slug")
@click.option("--appearances", type=int, default=APPEARANCES, show_default=True, help="Tuples for each text.")
@json_option
def tuples(slug: str, appearances: int, as_json: bool) -> None:
    """Group a best-worst or pair study's texts into balanced tuples."""
    study = find_study(slug)
    result = run_now(kind=KIND, study=study, params=job_params(study, appearances))
    emit({name: result[name] for name in ("texts", "made", "kept")}, as_json=as_json, text=result["summary"])
