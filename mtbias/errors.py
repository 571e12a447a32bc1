"""The errors that a user can mend. Commands, jobs and pages show their message and no traceback."""

import importlib.util
from typing import Any

from mtbias.messages import Message


class UserError(Exception):
    """One line that says what is wrong, where, and what to do. It takes a `Message`, or a template and arguments."""

    def __init__(self, *said: Any, **arguments: Any) -> None:
        super().__init__(*([Message(*said, **arguments)] if arguments else said))

    @property
    def message(self) -> Message:
        said = self.args[0] if self.args else ""
        return said if isinstance(said, Message) else Message(str(self))


class MissingExtra(UserError):
    """An optional part is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Fail with the command that adds `extra`, unless all of `modules` can be imported."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtra(
                Message("This needs the optional part “{extra}”, which an admin can install.", extra=extra).in_commands(
                    f"This needs the `{extra}` extra ({module} is not installed). "
                    f'Add it with `python3 run.py --{extra}`, or `pip install ".[{extra}]"` in a clone.'
                )
            )
