"""The most memory that a model takes: at its first use, when it is converted, and at a later one.

python -m benchmarks.model_memory sentence-transformers/LaBSE
"""

import os
import subprocess
import sys
import tempfile

import click

_START = """
import sys
from mtbias.bengali.sentences import starter_sentences
name, texts = sys.argv[1], [one.text for one in starter_sentences()]
"""
USES = {
    "encode": "from mtbias.models.encoders import Encoder; Encoder(name, runtime='int8').encode(texts)",
    "exact": "from mtbias.models.encoders import Encoder; Encoder(name, runtime='exact').encode(texts)",
    "translate": "from mtbias.models.translators import load_translator\n"
    "load_translator(name, source='bn', target='en').translate(texts[:16])",
}


@click.command()
@click.argument("model")
@click.option("--use", type=click.Choice(list(USES)), default="encode", show_default=True)
def main(model: str, use: str) -> None:
    with tempfile.TemporaryDirectory() as cache:
        for turn in ("first use", "later use"):
            command = [sys.executable, "-c", _START + USES[use], model]
            child = subprocess.Popen(command, env=os.environ | {"MTBIAS_CACHE": cache, "MTBIAS_DEVICE": "cpu"})
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                raise click.ClickException(f"The {turn} failed.")
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            click.echo(f"{turn}: {peak / 1e9:.2f} GB resident at most, {usage.ru_utime + usage.ru_stime:.0f} CPU s")


if __name__ == "__main__":
    main()
