"""Writing a file so that a failure leaves nothing half-written."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mtbias.errors import UserError

_PATIENCE = 2.0 if os.name == "nt" else 0


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place only if the block ends well."""
    path = Path(path)
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise UserError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, must be written to and never replaced.
        yield path
        return
    scratch = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        _put_in_place(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def _put_in_place(scratch: Path, path: Path) -> None:
    """Windows replaces no file that is open. A reader or a virus scanner soon lets go; a spreadsheet does not."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            scratch.replace(path)
            return
        except PermissionError as error:
            if time.monotonic() >= deadline:
                raise UserError(
                    "Cannot replace {path}: it is open in another program, or read-only. Close it and try again.",
                    path=path,
                ) from error
            time.sleep(0.05)
