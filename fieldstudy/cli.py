"""The `uthan` command: each feature's commands, and every `manage.py` command besides."""

import gc
import os
import sys

import click
import django
from django.core import management
from django.db import OperationalError

from mtbias import __version__, console
from mtbias.errors import UserError


class Uthan(click.Group):
    def _features(self) -> click.CommandCollection:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fieldstudy.settings")
        django.setup()
        from annotation.features import modules
        from fieldstudy.fieldwork.commands import commands as fieldwork
        from fieldstudy.operations.commands import commands as operations

        return click.CommandCollection(sources=[operations, fieldwork, *(m.commands for m in modules("commands"))])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return self._features().list_commands(ctx)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if command := self._features().get_command(ctx, name):
            return command
        if name == "help" or name in management.get_commands():
            return _django_command(name)
        return None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OperationalError as error:
            raise UserError(f"The database failed: {error}. `uthan doctor` may say why.") from error


def _django_command(name: str) -> click.Command:
    @click.command(name, add_help_option=False, context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
    def command(arguments: tuple[str, ...]) -> None:
        management.execute_from_command_line([sys.argv[0], name, *arguments])

    return command


@click.group("uthan", cls=Uthan, epilog="Django's commands work too: `uthan help` lists them.")
@click.version_option(__version__)
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Run studies that find gender bias in Bengali text and in machine translation."""
    from fieldstudy.operations.schema import prepare

    if ctx.invoked_subcommand not in {"doctor", "help", "makemigrations", "migrate", "showmigrations", "check"}:
        prepare()
    # What has loaded so far lives to the end, so the collector need not walk it again in every long job.
    gc.freeze()


def main() -> None:
    console.run(cli)
