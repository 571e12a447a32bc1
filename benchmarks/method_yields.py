"""How many of the 100 sentences that each method puts first in a labelled pool are biased.

python -m benchmarks.method_yields ../shared/data/bengali/pool-*.csv --scorer FOLDER
"""

from collections.abc import Iterator
from pathlib import Path

import click

from mtbias.bengali.methods.adjectives import fetch_by_adjectives
from mtbias.bengali.methods.corpus import Corpus, prepare_corpus
from mtbias.bengali.methods.findings import Findings
from mtbias.bengali.methods.mining import mine
from mtbias.bengali.methods.picking import pick_highest
from mtbias.bengali.methods.seeds import shipped_adjectives, shipped_seeds
from mtbias.bengali.methods.settings import MINILM, AdjectiveSettings, MiningSettings, PickSettings
from mtbias.bengali.scorers import load_scorer
from mtbias.models.loading import cache_folder
from mtbias.text.files import read_labelled


def every_method(corpus: Corpus, encoder: str, scorers: tuple[Path, ...]) -> Iterator[tuple[str, Findings]]:
    yield "mining", mine(corpus, shipped_seeds(), MiningSettings(model=encoder))
    yield (
        "mining in the default scorer's top 5%",
        mine(corpus, shipped_seeds(), MiningSettings(model=encoder, prefilter=0.05)),
    )
    yield "adjectives", fetch_by_adjectives(corpus, shipped_adjectives(), AdjectiveSettings())
    for folder in scorers:
        yield folder.name, pick_highest(corpus, load_scorer(folder), PickSettings())


@click.command()
@click.argument("pools", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--encoder", default=MINILM, show_default=True, help="For mining.")
@click.option("--scorer", "scorers", multiple=True, type=click.Path(exists=True, path_type=Path))
def main(pools: tuple[Path, ...], encoder: str, scorers: tuple[Path, ...]) -> None:
    for pool in pools:
        labelled = read_labelled(pool, "biased")
        labels = dict(zip(labelled.texts, labelled.labels, strict=True))
        for name, findings in every_method(prepare_corpus(pool, store=cache_folder("corpora")), encoder, scorers):
            first = findings.found[:100]
            click.echo(
                f"{pool.name}, {name}: {sum(labels[one.text] for one in first)} of {len(first)}; {findings.model}"
            )


if __name__ == "__main__":
    main()
