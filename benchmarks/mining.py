"""What mining costs at each step on a real corpus, and so what ten million sentences would take.

python -m benchmarks.mining ../shared/data/bengali/news.txt
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import psutil

from mtbias.bengali.methods.corpus import prepare_corpus
from mtbias.bengali.methods.mining import Miner
from mtbias.bengali.methods.seeds import shipped_seeds
from mtbias.bengali.methods.settings import MINILM, MiningSettings

GOAL = 10_000_000


@contextmanager
def step(name: str, sentences: int) -> Iterator[None]:
    started = time.process_time()
    yield
    rate = sentences / (time.process_time() - started)
    click.echo(f"{name}: {rate:,.0f} sentences a CPU second; {GOAL / rate / 3600:.2f} core hours for 10M")


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--model", default=MINILM, show_default=True)
@click.option("--prefilter", default=0.05, show_default=True)
def main(file: Path, model: str, prefilter: float) -> None:
    with tempfile.TemporaryDirectory() as store:
        sentences = prepare_corpus(file, store=Path(store, "counting")).sentences
        with step("cutting into chunks", sentences):
            corpus = prepare_corpus(file, store=Path(store))
        filtered = Miner(corpus, MiningSettings(model=model, prefilter=prefilter))
        with step(f"filtering to {prefilter:.0%}, without embedding", sentences):
            filtered.pending()
        miner = Miner(corpus, MiningSettings(model=model))
        with step(f"embedding with {miner.encoder.signature}", sentences):
            for chunk in range(corpus.chunks):
                miner.embed(chunk)
        with step("a query of 100 seeds on kept embeddings, the seeds' own included", sentences):
            everything = miner.search(shipped_seeds())
        kept = {one.text for one in everything.found} & {one.text for one in filtered.search(shipped_seeds()).found}
        click.echo(f"the filter keeps {len(kept)} of the {len(everything.found)} sentences found without it")
        size = sum(path.stat().st_size for path in corpus.folder.rglob("*") if path.is_file())
        click.echo(f"disk: {size / sentences:,.0f} bytes a sentence; {size / sentences * GOAL / 1e9:.1f} GB for 10M")
        click.echo(f"memory, with the model loaded twice: {psutil.Process().memory_info().rss / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
