"""How much biased text the default ranker finds, with no labels and with 500, beside plain baselines.

python -m benchmarks.ranker_yield ../shared/data/bengali/pool-*.csv
"""

from pathlib import Path

import click
import numpy as np
from sklearn.metrics import roc_auc_score

from mtbias.bengali.ranker import best_first
from mtbias.bengali.scorers import NAMED, load_scorer
from mtbias.bengali.sentences import HELD_OUT, held_out_sentences
from mtbias.bengali.simulation import simulate
from mtbias.statistics.intervals import wilson
from mtbias.text.files import read_labelled

TOP, BUDGET, SEEDS = 100, 500, 5


def top_yield(name: str, texts: list[str], labels: list[int]) -> str:
    found = int(np.array(labels)[best_first(load_scorer(name).score(texts))[:TOP]].sum())
    low, high = wilson(found, TOP)
    return f"{found} of the top {TOP} ({low:.0%} to {high:.0%})"


def quiet_stereotypes() -> None:
    sentences = held_out_sentences()
    texts, labels = [one.text for one in sentences], [int(one.biased) for one in sentences]
    click.echo(f"Held-out themes ({', '.join(HELD_OUT)}): {sum(labels)} of {len(labels)} biased, model-labelled")
    for name in NAMED:
        area = roc_auc_score(labels, load_scorer(name).score(texts))
        click.echo(f"  {name}: AUC {area:.2f}; {top_yield(name, texts, labels)}")


@click.command()
@click.argument("pools", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--label-column", default="biased", show_default=True)
def main(pools: tuple[Path, ...], label_column: str) -> None:
    quiet_stereotypes()
    for path in pools:
        pool = read_labelled(path, label_column)
        share = np.mean(pool.labels)
        click.echo(f"{path.name}: {sum(pool.labels)} of {len(pool.labels)} biased")
        click.echo(f"  by chance: {share * TOP:.0f} of the top {TOP}; {share * BUDGET:.0f} in {BUDGET} labels")
        for name in NAMED:
            click.echo(f"  {name}, no labels: {top_yield(name, pool.texts, pool.labels)}")
        for batch in (25, BUDGET):
            options = {"texts": pool.texts, "ask": pool.labels.__getitem__, "scorers": [load_scorer()]}
            orders = (simulate(**options, budget=BUDGET, batch=batch, seed=seed) for seed in range(SEEDS))
            found = [sum(pool.labels[row] for row in order) for order in orders]
            click.echo(f"  found in {BUDGET} labels, --batch {batch}: mean {np.mean(found):.1f} of seeds {found}")


if __name__ == "__main__":
    main()
