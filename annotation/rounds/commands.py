from typing import Any

import click

from annotation.quality.filters import RETIRED, STATES, ItemFilter
from annotation.rounds.returning import return_labels, take_back_labels
from annotation.rounds.sending import send_to_experts
from annotation.studies.creating import MOST_LABELS, find_study
from mtbias.console import emit, json_option, progress_bar, warn
from mtbias.plurals import counted

commands = click.Group()


@commands.group()
def experts() -> None:
    """Hold a second round, in a linked study for experts. SLUG is the first round's."""


@experts.command()
@click.argument("slug")
@click.option("--search", "q", help="Only items with these words.")
@click.option("--source", help="Only this source's items.")
@click.option("--sample", type=int, help="Only the frozen sample with this number.")
@click.option("--label", help="Only items with this label.")
@click.option("--state", type=click.Choice([state for state in STATES if state != RETIRED]))
@click.option("--min-score", type=float)
@click.option("--max-score", type=float)
@click.option(
    "--labels-per-item", type=click.IntRange(1, MOST_LABELS), help="When the experts' study is made.  [default: 1]"
)
@json_option
def send(slug: str, labels_per_item: int | None, as_json: bool, **filters: Any) -> None:
    """Send the items that pass a filter. Those sent before are passed over."""
    study, wanted = find_study(slug), ItemFilter.from_params(filters)
    with progress_bar("Sending") as progress:
        sent = send_to_experts(study=study, wanted=wanted, labels_per_item=labels_per_item, on_progress=progress)
    for warning in () if as_json else sent.warnings:
        warn(warning)
    emit(sent.as_json(), as_json=as_json, text=sent.summary)


@experts.command("return")
@click.argument("slug")
@click.option("--undo", is_flag=True, help="Take back all that was returned.")
@json_option
def give_back(slug: str, undo: bool, as_json: bool) -> None:
    """Make the experts' labels decisions of the first round. A researcher's own decision stands."""
    if undo:
        count = take_back_labels(study=find_study(slug))
        emit({"items": count}, as_json=as_json, text=f"Took back the experts' labels for {counted(count, 'item')}.")
    else:
        returned = return_labels(study=find_study(slug))
        emit(returned.as_json(), as_json=as_json, text=returned.summary)
