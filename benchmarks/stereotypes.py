"""How well a scorer tells stereotypes from rebuttals and facts, and how many it finds in files that hide some.

python -m benchmarks.stereotypes ../shared/data/bengali/stereotypes-in-*.csv
"""

from pathlib import Path

import click
import numpy as np
from sklearn.metrics import roc_auc_score

from mtbias.bengali.options import alone_option, scorer_for
from mtbias.bengali.ranker import best_first
from mtbias.bengali.scorers import DEFAULT, STEREOTYPES
from mtbias.bengali.simulation import simulate
from mtbias.bengali.stances import ASSERTED, DENIED, FACT, IMPLIED, REPORTED, held_out_stances
from mtbias.text.files import read_labelled

TOP, BUDGET, SEEDS = 100, 125, 5
CONTRASTS = {
    "asserted against denied or reported": ([ASSERTED], [DENIED, REPORTED]),
    "... against denied": ([ASSERTED], [DENIED]),
    "... against reported": ([ASSERTED], [REPORTED]),
    "... against facts": ([ASSERTED], [FACT]),
    "implied or in dialect, against facts": ([IMPLIED], [FACT]),
}


def held_out(name: str) -> None:
    sentences = held_out_stances()
    texts = [one.text for one in sentences]
    scores = scorer_for(name, lambda: [texts]).score(texts)
    stances = np.array([one.stance for one in sentences])
    for title, (above, below) in CONTRASTS.items():
        rows = np.isin(stances, above + below)
        truth = np.isin(stances[rows], above)
        click.echo(f"  {title}: AUC {roc_auc_score(truth, scores[rows]):.3f} ({truth.sum()} and {(~truth).sum()})")


def found_in(path: Path, label_column: str, name: str, alone: bool) -> None:
    pool = read_labelled(path, label_column)
    labels, scorer = np.array(pool.labels), scorer_for(name, lambda: [pool.texts], alone=alone)
    top = labels[best_first(scorer.score(pool.texts))[:TOP]].sum()
    options = {"texts": pool.texts, "ask": pool.labels.__getitem__, "scorers": [scorer], "budget": BUDGET}
    found = [int(labels[simulate(**options, seed=seed)].sum()) for seed in range(SEEDS)]
    click.echo(f"  {path.name}: {top} of the top {TOP} by `score`; {BUDGET} labels: {found}")


@click.command()
@click.argument("pools", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--label-column", default="stereotype", show_default=True)
@click.option("--scorer", "names", multiple=True, default=[DEFAULT, STEREOTYPES])
@alone_option
def main(pools: tuple[Path, ...], label_column: str, names: tuple[str, ...], alone: bool) -> None:
    for name in names:
        click.echo(f"{name}, on held-out themes (model-written and model-labelled) and on each file")
        held_out(name)
        for path in pools:
            found_in(path, label_column, name, alone)


if __name__ == "__main__":
    main()
