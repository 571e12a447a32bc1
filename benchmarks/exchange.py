"""Import and export, beside the peers in one run, and at a million items.

python -m benchmarks.exchange peers ../shared/data/bengali/news.txt
python -m benchmarks.exchange scale ../shared/data/bengali/news.txt
"""

import csv
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks.peers.doccano import Doccano
from benchmarks.peers.label_studio import LabelStudio
from benchmarks.peers.peer import Timing
from benchmarks.peers.potato import Potato
from benchmarks.peers.uthan import COMMAND, Uthan
from mtbias.text.files import read_texts

TOOLS = {tool.name: tool for tool in (Uthan, Potato, Doccano, LabelStudio)}
_FILE = click.Path(exists=True, path_type=Path)


def distinct_texts(file: Path, count: int) -> Iterator[str]:
    """The file's sentences over and over, each with a number that makes it an item of its own."""
    return (f"{text} {number}" for number, text in enumerate(islice(cycle(read_texts(file)), count)))


@click.group()
def main() -> None:
    """See the module's docstring."""


@main.command()
@click.argument("file", type=_FILE)
@click.option("--tool", "tools", multiple=True, type=click.Choice(list(TOOLS)), default=list(TOOLS))
@click.option("--items", default=100_000, show_default=True, help="To import; 0 leaves that out.")
@click.option("--answered", default=10_000, show_default=True, help="To export; 0 leaves that out.")
def peers(file: Path, tools: tuple[str, ...], items: int, answered: int) -> None:
    """Each tool on its own server: from the upload until the items are there, and from the request to the file."""
    for name in tools:
        with TOOLS[name]() as tool:
            if answered:
                tool.import_items(list(distinct_texts(file, answered)))
                tool.answer_all(answered)
                runs = [tool.export() for _ in range(3)]
                median = Timing(
                    *(statistics.median(getattr(t, f) for t, _ in runs) for f in ("seconds", "cpu_seconds"))
                )
                _show(f"{name}: export {answered:,} answered items ({len(runs[0][1]) / 1e6:.1f} MB)", median)
            if items:
                _show(f"{name}: import {items:,} items", tool.import_items(list(distinct_texts(file, items))))


@main.command()
@click.argument("file", type=_FILE)
@click.option("--items", "sizes", multiple=True, type=int, default=[100_000, 1_000_000], show_default=True)
@click.option("--format", "formats", multiple=True, default=["jsonl", "csv", "parquet", "xlsx"], show_default=True)
def scale(file: Path, sizes: tuple[int, ...], formats: tuple[str, ...]) -> None:
    """The commands themselves, start-up included, with their peak memory. Each export is also read back, dry."""
    for size in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            with (folder / "items.csv").open("w", encoding="utf-8", newline="") as items:
                writer = csv.writer(items)
                writer.writerow(["id", "text"])
                writer.writerows(enumerate(distinct_texts(file, size)))
            _command(folder, "study", "create", "s")
            _command(folder, "import", "s", folder / "items.csv", title=f"{size:,} items: import csv")
            for format in formats:
                out = folder / f"out.{format}"
                _command(folder, "export", "s", "-o", out, title=f"{size:,} items: export {format}")
                _command(folder, "import", "s", out, "--dry-run", title=f"{size:,} items: read {format} back")


def _command(folder: Path, *arguments: object, title: str = "") -> None:
    started, environment = time.perf_counter(), os.environ | {"UTHAN_HOME": str(folder / "home")}
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"uthan {arguments[0]} failed")
    if title:
        timing = Timing(time.perf_counter() - started, used.ru_utime + used.ru_stime)
        _show(title, timing, f", peak {used.ru_maxrss * 1024 / 1e6:.0f} MB")


def _show(title: str, timing: Timing, more: str = "") -> None:
    click.echo(f"{title}: {timing.seconds:.2f} s, {timing.cpu_seconds:.2f} s of CPU{more}")


if __name__ == "__main__":
    main()
