from pathlib import Path

import click

from annotation.jobs.running import run_now
from annotation.models.ranking import Aim, Seeks
from annotation.models.studies import Study
from annotation.ranking import choices, consulting
from annotation.ranking.aims import set_aim
from annotation.ranking.jobs import CONSULT, RANK
from annotation.studies.creating import find_study
from mtbias.bengali.options import agree_to, endpoint_options, read_prompt
from mtbias.bengali.scorers import ENDPOINT, MANIFEST
from mtbias.console import emit, json_option, progress_bar, warn
from mtbias.errors import UserError

commands = click.Group()
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@commands.command()
@click.argument("slug")
@click.option(
    "--scorer",
    "names",
    multiple=True,
    metavar="NAME_OR_FOLDER",
    help="Rank by this from now on; repeat it to blend several. `all` goes back to what the study had at first. "
    "`endpoint` asks the language model about the best items, once.",
)
@click.option("--seeks", type=click.Choice(Seeks.values), help="What the study looks for, from now on.")
@click.option("--seeds", type=_FILE, help="Sentences like those sought, in place of any others.")
@click.option("--words", type=_FILE, help="Words that raise an item, one on a line, in place of any others.")
@endpoint_options
@json_option
def rank(
    slug: str,
    names: tuple[str, ...],
    seeks: str | None,
    seeds: Path | None,
    words: Path | None,
    best: int,
    prompt: Path | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Rank a study's items, and return when the ranking is stored."""
    study = find_study(slug)
    if not study.items.exists():
        raise UserError(f"The study {study.slug} has no items to rank. Add some with `uthan import {study.slug} FILE`.")
    asks = ENDPOINT in names and ENDPOINT not in choices.trained_scorers(study) and not _is_scorer(ENDPOINT)
    if picked := [_adopted(study, name) for name in names if not (asks and name == ENDPOINT)]:
        choices.choose_scorers(study=study, names=picked)
    if choices.ALL in names:
        consulting.forget_ratings(study=study)
    if seeks or seeds or words:
        set_aim(study=study, seeks=seeks, seeds=_lines(seeds), words=_lines(words))
    with progress_bar("Ranking") as progress:
        result = run_now(kind=RANK, study=study, on_progress=progress)
    if asks:
        _consult(study, read_prompt(prompt) or consulting.prompt_of(Aim.of(study)), best, yes)
        result = run_now(kind=RANK, study=study)
    summary = result.pop("summary")
    del result["next"]
    emit(result, as_json=as_json, text=f"{summary}\n{result['signature']}")


def _consult(study: Study, prompt: str, best: int, yes: bool) -> None:
    plan = consulting.plan_consultation(study=study, prompt=prompt, best=best)
    agree_to(requests=plan.requests, texts=len(plan.item_ids), model=plan.model, yes=yes)
    with progress_bar("Asking") as progress:
        done = run_now(
            kind=CONSULT, study=study, params={"prompt": prompt, "items": plan.item_ids}, on_progress=progress
        )
    for warning in done["warnings"]:
        warn(warning)


def _adopted(study: Study, name: str) -> str:
    """The name itself, or that under which the study keeps the scorer in the folder so named."""
    if name in (*choices.RESERVED, *choices.trained_scorers(study)) or not Path(name).is_dir():
        return name
    if name in choices.available_scorers(study) and not _is_scorer(name):
        return name
    return choices.adopt_scorer(study=study, folder=Path(name))


def _is_scorer(folder: str) -> bool:
    return Path(folder, MANIFEST).is_file()


def _lines(path: Path | None) -> list[str] | None:
    from mtbias.text.files import read_texts

    return None if path is None else read_texts(path) if path.stat().st_size else []
