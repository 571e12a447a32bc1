"""How many sentences come back exactly after being joined into paragraphs, and how splitting grows with size.

    python -m benchmarks.splitting ../shared/data/bengali/news.txt

The file has a sentence on each line. Each size is read and split in a process of its own. Linux only, for the memory.
"""

import random
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

import click

from mtbias.text.files import open_table, read_lines
from mtbias.text.files.pieces import read_pieces
from mtbias.text.sentences import split_sentences


def paragraphs(sentences: list[str]) -> Iterator[list[str]]:
    lengths, start = random.Random(0), 0
    while start < len(sentences):
        yield sentences[start : (start := start + lengths.randint(3, 8))]


def split_file(path: Path) -> tuple[int, float, float]:
    started = time.process_time()
    count = sum(1 for _ in read_pieces(open_table(path), 0, "sentences"))
    return count, time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--megabytes", multiple=True, default=[10, 100], show_default=True)
def main(corpus: Path, megabytes: tuple[int, ...]) -> None:
    sentences = [line.strip() for line in read_lines(corpus) if line.strip()]
    joined = list(paragraphs(sentences))
    exact = sum((Counter(own) & Counter(split_sentences(" ".join(own)))).total() for own in joined)
    click.echo(f"{exact:,} of {len(sentences):,} sentences come back exactly: {exact / len(sentences):.2%}")
    for size in megabytes:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "articles.txt")
            with path.open("wb") as file:
                for own in cycle(joined):
                    if file.write(f"{' '.join(own)}\n".encode()) and file.tell() >= size * 1e6:
                        break
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                count, seconds, memory = process.submit(split_file, path).result()
        click.echo(f"{size} MB: {count:,} sentences in {seconds:.1f} CPU seconds, peak memory {memory:.0f} MB")


if __name__ == "__main__":
    main()
