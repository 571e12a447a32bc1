"""How many of the stereotypes that a file hides are among the candidates of `mtbias mine`, at its published settings.

python -m benchmarks.mining_yield stereotypes-in-trac2.csv stereotypes-in-comma.csv --seeds fsb/scores.csv

Embeddings are kept, so only the first run on a file shows their cost. Linux only, for the peak memory.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from mtbias.bengali.methods.settings import LABSE
from mtbias.text.files import read_labelled
from mtbias.text.keys import matching_key

TOP = 100


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def mined(pool: Path, options: list[str]) -> list[str]:
    """The candidates, the nearest to a seed first."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "mined.jsonl")
        subprocess.run([sys.executable, "-m", "mtbias", "mine", pool, *options, "-o", output], check=True)
        return [json.loads(line)["text"] for line in output.read_bytes().splitlines()]


@click.command()
@click.argument("pools", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--seeds", type=click.Path(exists=True), help="[default: shipped]")
@click.option("--model", default=LABSE, show_default=True)
@click.option("--label-column", default="stereotype", show_default=True)
def main(pools: tuple[Path, ...], seeds: str | None, model: str, label_column: str) -> None:
    for pool in pools:
        labelled, started = read_labelled(pool, label_column), cpu_seconds()
        labels = dict(zip(map(matching_key, labelled.texts), labelled.labels, strict=True))
        texts = mined(pool, ["--model", model, *(["--seeds", seeds] if seeds else [])])
        found = [labels[matching_key(text)] for text in texts]
        click.echo(
            f"{pool.name}: {sum(found)} of {sum(labelled.labels)} among {len(found)} candidates, "
            f"{sum(found[:TOP])} in the nearest {TOP}; {cpu_seconds() - started:.0f} CPU seconds"
        )
    click.echo(f"peak memory {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
