"""The sourcing commands, imported only when one is asked for: their settings cost every other command start-up time."""

from pkgutil import resolve_name

import click

_NAMES = ["adjectives", "generate", "mine", "pick", "translate-sample"]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _NAMES

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"{__package__}.cli:{cmd_name.replace('-', '_')}") if cmd_name in _NAMES else None


commands = _Commands()
