"""`mtbias score` on a million sentences, against scikit-learn's character n-grams in the same run.

    python -m benchmarks.scorer_speed ../shared/data/bengali/news.txt

Our figure is the whole command: starting, fitting, reading the file and writing JSONL. The baseline's is its
`transform` and `decision_function` alone, on a sample. Linux only, for the peak memory.
"""

import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import click

from benchmarks.made_up_text import endless
from mtbias.bengali.sentences import fitted_sentences
from mtbias.text.files import read_texts


def baseline_rate(texts: list[str]) -> float:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5)), LogisticRegression())
    model.fit([one.text for one in fitted_sentences()], [one.biased for one in fitted_sentences()])
    started = time.process_time()
    model.decision_function(texts)
    return len(texts) / (time.process_time() - started)


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--sentences", default=1_000_000, show_default=True)
@click.option("--scorer", default="default", show_default=True)
def main(corpus: Path, sentences: int, scorer: str) -> None:
    real = read_texts(corpus)
    with tempfile.TemporaryDirectory() as scratch:
        source, scores = Path(scratch, "sentences.txt"), Path(scratch, "scores.jsonl")
        with source.open("w", encoding="utf-8") as lines:
            lines.writelines(f"{text}\n" for text in islice(endless(real), sentences))
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "mtbias", "score", source, "--scorer", scorer, "-o", scores], check=True)
        wall, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = used.ru_utime + used.ru_stime
    ours, theirs = sentences / cpu, baseline_rate(list(islice(endless(real), 30_000)))
    click.echo(f"scikit-learn: {theirs:,.0f} sentences a CPU second")
    click.echo(f"mtbias score: {ours:,.0f} a CPU second ({cpu:.1f} s CPU, {wall:.1f} s wall)")
    click.echo(f"{ours / theirs:.1f} times as fast; peak memory {used.ru_maxrss * 1024 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
