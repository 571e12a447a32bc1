"""The folder that holds an installation's data. Settings read it, so nothing here may import Django."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock

from mtbias.atomic import replacing
from mtbias.errors import UserError


def create() -> Path:
    folder = Path(os.environ.get("UTHAN_HOME") or platformdirs.user_data_dir("uthan", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        for path in (folder, folder / "keys", folder / "media", folder / "cache"):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot keep data in {folder}: {error.strerror}. Set UTHAN_HOME to a folder.") from error
    return folder


def secret_key(keys: Path) -> str:
    """This installation's own key, made on first use."""
    path = keys / "secret-key"
    if not path.exists():
        # Locked, so that processes that start together agree on one key.
        with FileLock(keys.parent / "key.lock", timeout=30):
            if not path.exists():
                with replacing(path) as scratch:
                    scratch.touch(mode=0o600)
                    scratch.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return path.read_text(encoding="ascii").strip()
