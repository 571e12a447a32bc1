from pathlib import Path

import click

from annotation.jobs.running import run_now
from annotation.ranking import choices
from annotation.ranking.jobs import RANK
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, progress_bar
from mtbias.errors import UserError

commands = click.Group()


@commands.command()
@click.argument("slug")
@click.option(
    "--scorer",
    "names",
    multiple=True,
    metavar="NAME_OR_FOLDER",
    help="Rank by this from now on; repeat it to blend several. `all` blends whatever the study has, as at first.",
)
@json_option
def rank(slug: str, names: tuple[str, ...], as_json: bool) -> None:
    """Rank a study's items, and return when the ranking is stored."""
    study = find_study(slug)
    if not study.items.exists():
        raise UserError(f"The study {study.slug} has no items to rank. Add some with `uthan import {study.slug} FILE`.")
    if names:
        known = [*choices.available_scorers(study), choices.ALL]
        picked = [
            choices.adopt_scorer(study=study, folder=Path(name)) if name not in known and Path(name).is_dir() else name
            for name in names
        ]
        choices.choose_scorers(study=study, names=picked)
    with progress_bar("Ranking") as progress:
        result = run_now(kind=RANK, study=study, on_progress=progress)
    summary = result.pop("summary")
    del result["next"]
    emit(result, as_json=as_json, text=f"{summary}\n{result['signature']}")
