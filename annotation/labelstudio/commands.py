import sys
from pathlib import Path
from typing import IO, Any

import click

from annotation.jobs.running import run_now
from annotation.labelstudio import server, tasks
from annotation.quality.filters import STATES, ItemFilter
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, progress_bar, warn

commands = click.Group()


@commands.group("label-studio")
def label_studio() -> None:
    """Send a study to Label Studio, and bring its annotations back."""


def _report(result: dict[str, Any], *, as_json: bool) -> None:
    for warning in result.get("warnings", ()):
        warn(warning)
    result.pop("next", None)
    emit(result, as_json=as_json, text="\n".join(filter(None, [result["summary"], result.get("url")])))


@label_studio.command()
@click.argument("address")
@json_option
def connect(address: str, as_json: bool) -> None:
    """Save a server's address and a personal access token, which is asked for or read from standard input."""
    # Never an argument, which the shell's history and the list of processes would show.
    token = click.prompt("Personal access token", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.read()
    server.set_server(address=address, token=token)
    emit({"address": server.current_address()}, as_json=as_json, text=f"Connected to {server.current_address()}.")


@label_studio.command()
@json_option
def disconnect(as_json: bool) -> None:
    """Forget the address and the token."""
    server.remove_server()
    emit({"address": None}, as_json=as_json, text="Uthan has forgotten the address and the token.")


@label_studio.command()
@click.argument("slug")
@click.option("--limit", type=click.IntRange(1), help="Only so many of the best-ranked items.")
@click.option("--scores", is_flag=True, help="Send the ranking's scores as predictions.")
@click.option("--source", help="Only items from this source.")
@click.option("--state", type=click.Choice(list(STATES)))
@json_option
def push(slug: str, limit: int | None, scores: bool, as_json: bool, **filters: Any) -> None:
    """Make the study's project, and send the items that it lacks, best first."""
    params = {"limit": limit, "scores": scores, "filters": ItemFilter.from_params(filters).as_params()}
    with progress_bar("Sending") as progress:
        result = run_now(kind=tasks.PUSH, study=find_study(slug), params=params, on_progress=progress)
    _report(result, as_json=as_json)


@label_studio.command()
@click.argument("slug")
@json_option
def pull(slug: str, as_json: bool) -> None:
    """Bring back new, edited and deleted annotations."""
    with progress_bar("Fetching") as progress:
        result = run_now(kind=tasks.PULL, study=find_study(slug), on_progress=progress)
    _report(result, as_json=as_json)


@label_studio.command("import")
@click.argument("slug")
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@click.option("--project", type=click.IntRange(1, 2**31), help="The number in the project's address, in place of FILE.")
@click.option("--config", type=click.File(encoding="utf-8", errors="replace"), help="FILE's labelling config.")
@click.option("--take-questions", is_flag=True, help="Make the project's questions the study's.")
@click.option("--match", multiple=True, metavar="THEIRS=OURS", help="The question that a control answers.")
@click.option("--source", default="", help="Where the texts came from.  [default: the file's or project's name]")
@json_option
def import_(
    slug: str,
    file: Path | None,
    project: int | None,
    config: IO[str] | None,
    match: tuple[str, ...],
    as_json: bool,
    **chosen: Any,
) -> None:
    """Add the items and annotations of an existing project, or of its JSON export."""
    from annotation.labelstudio.importing import Options, import_export, import_project, parse_matches

    study, options = find_study(slug), Options(renamed=parse_matches(",".join(match)), **chosen)
    with progress_bar("Importing") as progress:
        if file and not project:
            written = config.read() if config else ""
            result = import_export(study=study, path=file, config=written, options=options, on_progress=progress)
        elif project and not file:
            result = import_project(study=study, number=project, options=options, on_progress=progress)
        else:
            raise click.UsageError("Give either FILE or --project.")
    _report(result, as_json=as_json)


@label_studio.command()
@click.argument("slug")
@click.argument("project", type=click.IntRange(1, 2**31))
@json_option
def forget(slug: str, project: int, as_json: bool) -> None:
    """Stop pulling from a project. Its answers stay, and the next push makes a new one."""
    from annotation.labelstudio.pulling import forget_project

    forget_project(study=find_study(slug), number=project)
    emit({"project": project}, as_json=as_json, text=f"Forgot project {project}. It is still in Label Studio.")


@label_studio.command()
@click.argument("slug")
@click.argument("annotator")
@click.option("--publish/--no-publish", required=True, default=None, help="Whether they agree to be in releases.")
@json_option
def consent(slug: str, annotator: str, publish: bool, as_json: bool) -> None:
    """Note what an annotator has told you, since Label Studio does not ask."""
    from annotation.labelstudio.consent import note_consent

    said = note_consent(study=find_study(slug), code=annotator, publish=publish)
    emit({"annotator": annotator, "publish": publish}, as_json=as_json, text=said)


@label_studio.command("config")
@click.argument("slug")
@json_option
def print_config(slug: str, as_json: bool) -> None:
    """Print the labelling config that goes with `uthan export --format label-studio`."""
    from annotation.labelstudio.config import labelling_config

    config = labelling_config(find_study(slug).design)
    emit({"config": config}, as_json=as_json, text=config)
