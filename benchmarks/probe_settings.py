"""Cross-validation over the fitted themes: what the pool's own texts and the probe's settings are worth.

python -m benchmarks.probe_settings ../shared/data/bengali/labelled-comma.csv ../shared/data/bengali/news.txt

Each fold hides 100 stereotypes and 131 other sentences of its themes among texts of a file, which all count as none.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click
import numpy as np
from sklearn.metrics import roc_auc_score

from mtbias.bengali import probe
from mtbias.bengali.ranker import best_first
from mtbias.bengali.scorers import PROBE_BEST
from mtbias.bengali.stances import ABUSE, ASSERTED, DENIED, FACT, IMPLIED, REPORTED, Stanced, teaching_sentences
from mtbias.bengali.stereotypes import StereotypeScorer
from mtbias.models.encoders import Vectors
from mtbias.text.files import read_texts

FOLDS, DRAWS, TOP, HARMLESS, OTHERS = 4, 2, 100, 131, 2769
FREEDOMS, WORTHS = (4, 16, 64), (1, 2, 3)
CONTRASTS = {"AUC, rebuttals": (ASSERTED, [DENIED, REPORTED]), "AUC, implied": (IMPLIED, [FACT])}


class KeptVectors:
    def __init__(self) -> None:
        self._probe, texts = probe.Probe(), [one.text for one in probe.probe_sentences(teaching_sentences())]
        self._known = dict(zip(texts, self._probe.kept_vectors(texts), strict=True))

    def of(self, texts: list[str]) -> Vectors:
        new = sorted(set(texts) - self._known.keys())
        self._known.update(zip(new, self._probe.encoder.encode(new), strict=True))
        return np.array([self._known[text] for text in texts])


def folds() -> Iterator[tuple[list[Stanced], list[Stanced]]]:
    """What is taught and what is tried. The two themes that hold all the abuse are always taught."""
    sentences = teaching_sentences()
    always = {"framed", *(one.theme for one in sentences if one.stance == ABUSE)}
    themes = [theme for theme in dict.fromkeys(one.theme for one in sentences) if theme not in always]
    for fold in range(FOLDS):
        left_out = themes[fold::FOLDS]
        yield teaching_sentences(without=left_out), [one for one in sentences if one.theme in left_out]


def trial(
    first: StereotypeScorer, taught: list[Stanced], tried: list[Stanced], pool: list[str], vectors: KeptVectors
) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """For each setting, its scores for the pool and for the tried sentences."""
    texts = [one.text for one in tried]
    yield "stereotypes, alone", first.score(pool), first.score(texts)
    first = first.among_texts([pool])
    in_pool, apart = first.score(pool), first.score(texts)
    yield "stereotypes", in_pool, apart
    rows, sentences = best_first(in_pool)[:PROBE_BEST], probe.probe_sentences(taught)
    both, lessons = vectors.of([*(pool[row] for row in rows), *texts]), vectors.of([one.text for one in sentences])
    weak = both[: len(rows)][probe.weak_negatives(in_pool[rows].tolist())]
    for (kind, ordinary), freedom in product({"no weak negatives": weak[:0], "weak negatives": weak}.items(), FREEDOMS):
        found = probe.chances(both, taught=lessons, sentences=sentences, ordinary=ordinary, freedom=freedom)
        lifts = np.zeros(len(pool))
        lifts[rows] = found[: len(rows)]
        yield f"probe, {kind}, C {freedom}, by itself", lifts, found[len(rows) :]
        for worth in WORTHS:
            title = f"probe, {kind}, C {freedom}, worth {worth}"
            yield title, in_pool + worth * lifts, apart + worth * found[len(rows) :]


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    others, vectors = {path.name: list(dict.fromkeys(read_texts(path))) for path in files}, KeptVectors()
    figures: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for taught, tried in folds():
        first, stances = StereotypeScorer(taught), np.array([one.stance for one in tried])
        sought = [one.text for one in tried if one.stance in (ASSERTED, IMPLIED)]
        harmless = [one.text for one in tried if one.stance not in (ASSERTED, IMPLIED)]
        paired = np.isin([one.theme for one in tried], [one.theme for one in tried if one.stance in (DENIED, IMPLIED)])
        for (name, texts), seed in product(others.items(), range(DRAWS)):
            drawn, shares = np.random.default_rng(seed), [(sought, TOP), (harmless, HARMLESS), (texts, OTHERS)]
            pool = [some[row] for some, count in shares for row in drawn.permutation(len(some))[:count]]
            for title, in_pool, apart in trial(first, taught, tried, pool, vectors):
                figures[title][f"top {TOP} in {name}"].append((best_first(in_pool)[:TOP] < TOP).sum())
                for contrast, (above, below) in CONTRASTS.items():
                    rows = paired & np.isin(stances, [above, *below])
                    if len(set(truth := stances[rows] == above)) == 2:
                        figures[title][contrast].append(roc_auc_score(truth, apart[rows]))
    for title, found in figures.items():
        click.echo(f"{title}: " + "; ".join(f"{name} {np.mean(values):.3g}" for name, values in sorted(found.items())))


if __name__ == "__main__":
    main()
