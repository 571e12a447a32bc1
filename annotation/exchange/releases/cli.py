"""The command that freezes a release."""

from pathlib import Path
from typing import Any

import click

from annotation.exchange.releases.options import LICENCES, last_options, next_options
from annotation.quality.methods import METHODS
from annotation.studies.creating import find_study
from mtbias.console import emit, json_option, progress_bar, warn
from mtbias.plurals import counted

_FIGURES = ("number", "items", "labelled", "answers", "skipped", "annotators", "splits", "options")


@click.command()
@click.argument("slug")
@click.option("-o", "--output", type=click.Path(path_type=Path, readable=False), help="A new folder to unpack it into.")
@click.option("--licence", type=click.Choice(list(LICENCES), case_sensitive=False), help="[at first: unknown]")
@click.option("--creator", help="Who made it, for the citation.")
@click.option("--labels", type=click.Choice(list(METHODS)), help="[at first: majority]")
@click.option("--seed", type=click.IntRange(0), help="Of the splits.  [at first: the study's]")
@click.option("--dev", type=float, help="The share of the items for dev.  [at first: 0.1]")
@click.option("--test", type=float, help="[at first: 0.1]")
@click.option("--leave-out", multiple=True, help="A source whose texts may not be shared.")
@click.option("--include", multiple=True, help="A source that the last release left out.")
@click.option("--extra-data", is_flag=True, help="Include the items' extra data.")
@click.option("--written", is_flag=True, help="Include what people wrote in answer to open questions.")
@click.option("--voices", is_flag=True, help="Include recordings.")
@json_option
def release(
    slug: str, output: Path | None, leave_out: tuple[str, ...], include: tuple[str, ...], as_json: bool, **chosen: Any
) -> None:
    """Freeze a numbered dataset of what people agreed to publish.

    The last release's choices are kept. Only --extra-data, --written and --voices must be given each time.
    """
    from annotation.exchange.releases.facts import missing_splits
    from annotation.exchange.releases.freezing import check_destination, check_sources, freeze_release, unpack_release
    from annotation.exchange.releases.identifying import suspects_in, warning_about

    study = find_study(slug)
    if output:
        check_destination(output)
    check_sources(study, include)
    left_out = sorted({*last_options(study).leave_out}.difference(include).union(leave_out))
    options = next_options(study, leave_out=left_out, **chosen)
    suspects = suspects_in(study, options)
    with progress_bar("Freezing") as progress:
        frozen = freeze_release(study=study, options=options, on_progress=progress)
    if output:
        unpack_release(release=frozen, folder=output)
    facts = frozen.summary
    unlicensed = ", ".join(sorted({source["name"] for source in facts["sources"] if not source["licence"]}))
    said = [unlicensed and f"No licence is recorded for: {unlicensed}.", missing_splits(facts), warning_about(suspects)]
    warnings = list(filter(None, said))
    for warning in warnings:
        warn(warning)
    result = {name: facts[name] for name in _FIGURES} | {
        "left_out": left_out,
        "identifying": [one.item.pk for one in suspects],
        "sha256": frozen.sha256,
        "path": str(output or frozen.file.path),
        "warnings": warnings,
    }
    lines = [
        f"Froze release {frozen.number}, with {counted(facts['items'], 'item')}: {result['path']}",
        f"Licence: {options.licence}. Sources left out: {', '.join(left_out) or 'none'}.",
    ]
    emit(result, as_json=as_json, text="\n".join(lines))
