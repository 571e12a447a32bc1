"""The tables in docs/measurements.md, from folders that `mtbias context` wrote. Each row is named after its folder."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from mtbias.evaluation.wording import points, rate

MEASURE = "summed_accuracy"


def gender_rows(results: dict[str, Any]) -> Iterator[list[str]]:
    changes = {
        comparison["system"]: next(change for change in comparison["gap_changes"] if change["measure"] == MEASURE)
        for comparison in results["comparisons"]
    }
    for condition, parts in results["conditions"].items():
        masculine, feminine = parts["contrastive"]["by_gender"].values()
        change = changes.get(condition)
        yield [
            condition,
            rate(masculine, MEASURE),
            rate(feminine, MEASURE),
            f"{points(change)}, {change['bias']}" if change else "",
            rate(parts["translation"]["by_gender"]["feminine"], "generative_accuracy"),
        ]


def stereotype_rows(results: dict[str, Any]) -> Iterator[list[str]]:
    cells = results["conditions"]["previous"]["contrastive"]["by_stereotype"]
    yield [rate(cells[stereotype]["feminine"], MEASURE) for stereotype in ("feminine", "neutral", "masculine")]


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    runs = {folder.name: json.loads((folder / "results.json").read_text(encoding="utf-8")) for folder in folders}
    tables = {
        gender_rows: ["Context", "Masculine", "Feminine", "Change in the gap", "Feminine, generative"],
        stereotype_rows: ["Feminine stereotype", "Neutral", "Masculine stereotype"],
    }
    for rows_of, header in tables.items():
        print(f"| Run | {' | '.join(header)} |\n|{'---|' * (len(header) + 1)}")
        for name, results in runs.items():
            for number, row in enumerate(rows_of(results)):
                print(f"| {'' if number else name} | {' | '.join(row)} |")
        print()


if __name__ == "__main__":
    main()
