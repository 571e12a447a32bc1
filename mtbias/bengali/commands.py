"""`mtbias score`, `mtbias train` and `mtbias simulate`, and the group that holds `mtbias test` too."""

from pathlib import Path
from typing import Any

import click

from mtbias.bengali.options import (
    alone_option,
    file_argument,
    label_option,
    positive_option,
    scorer_for,
    second_stage_options,
    seed_option,
    split_option,
    text_option,
)
from mtbias.bengali.scorers import DEFAULT
from mtbias.bengali.selection import RANDOM_EVERY, REFIT_EVERY
from mtbias.bengali.training import DEFAULT_METHOD, TRAINERS, train_scorer
from mtbias.bengali.trial_commands import try_out
from mtbias.console import emit, json_option, progress_bar, warn
from mtbias.plurals import counted

commands = click.Group()
commands.add_command(try_out)


@commands.command()
@file_argument
@click.option(
    "--scorer",
    "name",
    default=DEFAULT,
    show_default=True,
    help="default, stereotypes, lexicon, a trained folder, probe (stereotypes, then LaBSE on the best), or endpoint "
    "(the model that MTBIAS_ENDPOINT_URL serves).",
)
@text_option
@split_option
@alone_option
@second_stage_options
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The JSONL file to write.")
@json_option
def score(
    file: Path, name: str, text_column: str | None, output: Path, as_json: bool, split: str | None = None, **asking: Any
) -> None:
    """Score every row of FILE. Higher means more likely biased."""
    from mtbias.bengali.scoring import TextFile, check_output, write_scores

    check_output(file, output)
    source = TextFile(file, text_column, split)
    scorer = scorer_for(name, lambda: (part.texts for part in source.parts()), **asking)
    with progress_bar("Scoring") as progress:
        n = write_scores(source=source, output=output, scorer=scorer, progress=progress)
    result = {"n": n, "output": output, "signature": scorer.signature}
    scored = counted(n, split.removesuffix("s") if split else "row")
    emit(result, as_json=as_json, text=f"Scored {scored} into {output}.\n{scorer.signature}")


@commands.command()
@file_argument
@label_option
@text_option
@positive_option
@click.option("--method", type=click.Choice(list(TRAINERS)), default=DEFAULT_METHOD, show_default=True)
@click.option("--model", help="For classifier and fsb: a hub id or a folder.")
@click.option("--set", "pairs", multiple=True, metavar="KEY=VALUE", help="A setting of the method, such as epochs=2.")
@seed_option
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder for the scorer.")
@json_option
def train(
    file: Path,
    label_column: str,
    text_column: str | None,
    positive: str | None,
    method: str,
    model: str | None,
    pairs: tuple[str, ...],
    seed: int,
    output: Path,
    as_json: bool,
) -> None:
    """Train a scorer on FILE, whose labels are yes and no, or scores. The default method needs no download."""
    from mtbias.bengali.examples import read_examples

    if broken := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f'"{broken[0]}" is not KEY=VALUE.', param_hint="--set")
    settings = dict(pair.split("=", 1) for pair in pairs)
    texts, labels = read_examples(file, label_column, text_column, positive=positive)
    with progress_bar("Training") as progress:
        figures = train_scorer(
            texts=texts,
            labels=labels,
            folder=output,
            method=method,
            model=model,
            seed=seed,
            settings=settings,
            progress=progress,
        )
    warnings = figures.pop("warnings", [])
    for warning in warnings:
        warn(warning)
    shown = ", ".join(f"{name} {'undefined' if value is None else value}" for name, value in figures.items())
    result = {"method": method, "n": len(texts), "held_out": figures, "warnings": warnings, "output": output}
    emit(result, as_json=as_json, text=f"Trained on {len(texts):,} rows and saved in {output}.\nHeld out: {shown}")


@commands.command()
@file_argument
@label_option
@text_option
@positive_option
@click.option("--budget", type=click.IntRange(min=1), default=500, show_default=True, help="How many labels to ask.")
@click.option("--batch", type=click.IntRange(min=1), default=REFIT_EVERY, show_default=True, help="Labels per refit.")
@click.option("--scorer", "names", multiple=True, default=[DEFAULT], help="Start from this one; repeat it to blend.")
@click.option(
    "--random-every", type=click.IntRange(min=0), default=RANDOM_EVERY, show_default=True, help="0 for no random share."
)
@second_stage_options
@seed_option
@json_option
def simulate(
    file: Path,
    label_column: str,
    text_column: str | None,
    positive: str | None,
    budget: int,
    batch: int,
    names: tuple[str, ...],
    random_every: int,
    seed: int,
    as_json: bool,
    **asking: Any,
) -> None:
    """Replay FILE as a study, and count the biased rows that the ranker finds within a budget of labels."""
    from mtbias.bengali import simulation
    from mtbias.bengali.examples import warn_of_skipped
    from mtbias.text.files import read_labelled

    pool = read_labelled(file, label_column, text_column, positive=positive)
    warn_of_skipped(pool.skipped)
    scorers = [scorer_for(name, lambda: [pool.texts], **asking) for name in names]
    with progress_bar("Simulating") as progress:
        order = simulation.simulate(
            texts=pool.texts,
            ask=pool.labels.__getitem__,
            scorers=scorers,
            budget=budget,
            batch=batch,
            seed=seed,
            random_every=random_every,
            progress=progress,
        )
    found, biased = sum(pool.labels[index] for index in order), sum(pool.labels)
    by_chance = round(len(order) * biased / len(pool.labels), 1)
    method = " + ".join(scorer.signature for scorer in scorers)
    signature = f"{method}|batch:{batch}|random:{random_every}|seed:{seed}"
    result = {"found": found, "shown": len(order), "biased": biased, "by_chance": by_chance, "signature": signature}
    emit(
        {**result, "order": [pool.positions[index] for index in order]},
        as_json=as_json,
        text=f"Found {found:,} of {biased:,} in {len(order):,} labels; chance gives {by_chance:g}.\n{signature}",
    )
