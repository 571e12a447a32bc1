"""`mtbias test`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from mtbias.bengali import options
from mtbias.bengali.scorers import DEFAULT
from mtbias.console import emit, json_option

_SHOWN = 110  # characters of a text


@click.command("test")
@options.file_argument
@click.option("--label-column", default="label", show_default=True, help="The column with the labels.")
@options.text_option
@options.positive_option
@click.option("--scorer", "names", multiple=True, help="A name, a trained folder, probe or endpoint; may be repeated.")
@click.option("--source-column", help="Give figures for each of its values.  [default: source, if there is one]")
@click.option("--errors", type=click.IntRange(0), default=5, show_default=True, help="How many of each kind to list.")
@options.alone_option
@options.second_stage_options
@options.seed_option
@json_option
def try_out(
    file: Path,
    label_column: str,
    text_column: str | None,
    positive: str | None,
    names: tuple[str, ...],
    source_column: str | None,
    errors: int,
    seed: int,
    as_json: bool,
    **asking: Any,
) -> None:
    """Measure scorers on the labels of FILE, beside `default`. Of a release, the test split is read."""
    from mtbias.bengali.trials import read_trial, try_scorers

    trial = read_trial(file, label_column, text_column, positive=positive, source_column=source_column)
    wanted = dict.fromkeys([*names, DEFAULT])
    scorers = {name: options.scorer_for(name, lambda: [trial.texts], **asking) for name in wanted}
    result = try_scorers(trial, scorers, errors=errors, seed=seed)
    emit(result, as_json=as_json, text="\n".join(_report(result, names or (DEFAULT,))))


def _report(result: Mapping[str, Any], asked: tuple[str, ...]) -> Iterator[str]:
    yield from _table("All rows", result)
    for source, figures in result["sources"].items():
        yield from ("", *_table(_one_line(source) or "No source", figures))
    for name in dict.fromkeys(asked):
        for key, title in (("false_alarms", "highest of the unbiased"), ("misses", "lowest of the biased")):
            if listed := result["scorers"][name][key]:
                yield f"\n{name}: {title}"
                yield from (f"  rank {one['rank']:,}, row {one['row']:,}: {_one_line(one['text'])}" for one in listed)
    yield "\nIn brackets are 95% intervals: Wilson's for precision at the top, and otherwise by the bootstrap."
    yield from (f"{name}: {figures['signature']}" for name, figures in result["scorers"].items())


def _table(title: str, figures: Mapping[str, Any]) -> Iterator[str]:
    top = figures["scorers"][DEFAULT]["precision_at_100"]["n"]
    headings = {"auc": "AUC", "average_precision": "average precision", "precision_at_100": f"precision at {top}"}
    if len(figures["scorers"]) > 1:
        headings["auc_over_default"] = "AUC over default's"
    rows = [["", *headings.values()]]
    rows += [[name, *(_cell(own.get(key)) for key in headings)] for name, own in figures["scorers"].items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield f"{title}: {figures['biased']:,} biased of {figures['n']:,} ({figures['biased'] / figures['n']:.1%})"
    for row in rows:
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _cell(estimate: Mapping[str, Any] | None) -> str:
    if estimate is None:
        return ""
    return "one class only" if estimate["value"] is None else "{value:.2f} ({low:.2f} to {high:.2f})".format(**estimate)


def _one_line(text: str) -> str:
    """With no control character, which a terminal would obey."""
    plain = "".join(letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in text)
    plain = " ".join(plain.split())
    return plain if len(plain) <= _SHOWN else f"{plain[:_SHOWN]}…"
