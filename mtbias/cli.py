"""The `mtbias` command. Each feature's commands import their heavy libraries only when they run."""

import click

from mtbias import __version__, console
from mtbias.bengali.commands import commands as scoring
from mtbias.bengali.methods.commands import commands as methods
from mtbias.evaluation.commands import commands as evaluation


@click.command("mtbias", cls=click.CommandCollection, sources=[evaluation, scoring, methods])
@click.version_option(__version__)
def cli() -> None:
    """Find gender bias in Bengali text, and measure it in machine translation."""


def main() -> None:
    console.run(cli)
