"""The errors that a user can mend. Commands, jobs and pages show their message and no traceback."""

import importlib.util


class UserError(Exception):
    """One line that says what is wrong, where, and what to do."""


class MissingExtra(UserError):
    """An optional part is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Fail with the command that adds `extra`, unless all of `modules` can be imported."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtra(
                f"This needs the `{extra}` extra ({module} is not installed). "
                f'Add it with `python3 run.py --{extra}`, or `pip install ".[{extra}]"` in a clone.'
            )
