"""The int8 encoder against a plain transformers loop, on the same sentences in one run.

python -m benchmarks.encoder ../shared/data/bengali/news.txt
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np
import torch

from mtbias.bengali.methods.settings import MINILM
from mtbias.models.encoders import Encoder, Vectors
from mtbias.models.loading import load_network, load_tokenizer, resolve
from mtbias.text.files import read_texts


def plain_loop(name: str, batch_size: int) -> Callable[[Sequence[str]], Vectors]:
    """The code on a model card: float32, batches in file order, padded to their longest, mean pooling."""
    model = resolve(name)
    tokenizer, network = load_tokenizer(model), load_network(model, device="cpu")

    @torch.inference_mode()
    def encode(texts: Sequence[str]) -> Vectors:
        parts = []
        for start in range(0, len(texts), batch_size):
            batch = texts[start : start + batch_size]
            inputs = tokenizer(batch, padding=True, truncation=True, max_length=128, return_tensors="pt")
            parts.append((network(**inputs)[0] * inputs["attention_mask"][..., None]).sum(1))
        return torch.nn.functional.normalize(torch.cat(parts)).numpy()

    return encode


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--model", default=MINILM, show_default=True, help="One that pools by the mean.")
@click.option("--sentences", default=1000, show_default=True)
@click.option("--batch-size", default=32, show_default=True, help="Of the plain loop.")
def main(file: Path, model: str, sentences: int, batch_size: int) -> None:
    everything = read_texts(file)
    texts = [everything[row] for row in np.random.default_rng(0).permutation(len(everything))[:sentences]]
    runs = {"plain loop": plain_loop(model, batch_size), "int8": Encoder(model, runtime="int8").encode}
    vectors, seconds = {}, {}
    for name, encode in runs.items():
        encode(texts[:8])
        wall, cpu = time.perf_counter(), time.process_time()
        vectors[name] = encode(texts)
        wall, seconds[name] = time.perf_counter() - wall, time.process_time() - cpu
        click.echo(f"{name}: {len(texts) / seconds[name]:.0f} sentences a CPU second, {len(texts) / wall:.0f} a second")
    cosines = (vectors["plain loop"] * vectors["int8"]).sum(axis=1)
    click.echo(f"{seconds['plain loop'] / seconds['int8']:.1f} times as fast by CPU time")
    click.echo(f"cosine to the original: mean {cosines.mean():.4f}, least {cosines.min():.4f}")


if __name__ == "__main__":
    main()
