"""Remembering which models were downloaded whole, so that they work whatever the hub says, and with no hub at all."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from mtbias.atomic import replacing


class Download:
    """The note of one hub id and revision. The hub's own cache forgets a whole model once a newer one is begun."""

    def __init__(self, repo: str, revision: str | None, *, notes: Path) -> None:
        self._note = notes / f"{hashlib.sha256(f'{repo}@{revision}'.encode()).hexdigest()[:32]}.json"

    def remember(self, folder: Path) -> None:
        files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
        with suppress(OSError), replacing(self._note) as scratch:
            scratch.write_text(json.dumps({"folder": str(folder), "files": files}), encoding="utf-8")

    def folder(self) -> Path | None:
        """Where the last whole download is, if all of it is still there."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            note = json.loads(self._note.read_text(encoding="utf-8"))
            if all(Path(note["folder"], name).is_file() for name in note["files"]):
                return Path(note["folder"])
        return None
