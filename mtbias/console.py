"""What the `mtbias` and `uthan` commands share: results, progress and errors."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from mtbias.errors import UserError

Progress = Callable[[int, int | None], None]
"""Called with the work done so far, and the total if it is known."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def no_progress(done: int, total: int | None) -> None:
    """The default for functions that take a `Progress`."""


def emit(result: Mapping[str, Any], *, as_json: bool, text: str) -> None:
    """Print a command's result, for a program or for a person."""
    click.echo(json.dumps(result, ensure_ascii=False, allow_nan=False, default=str) if as_json else text)


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, shown only on a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from tqdm import tqdm

    with tqdm(desc=label, leave=False, unit="") as bar:

        def advance(done: int, total: int | None) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def run(command: click.Command, arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command; a user's error ends in one line on standard error and a non-zero exit."""
    for stream in (sys.stdout, sys.stderr):
        # Windows pipes default to a code page that has no Bengali.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = command.main(arguments, prog_name=command.name, standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        _fail("Stopped.", 130)
    except UserError as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)
    sys.exit(status if isinstance(status, int) else 0)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(" ".join(line.strip() for line in message.splitlines()), err=True)
    sys.exit(status)
