"""The backup file: a ZIP of the database, media and keys, with a manifest of checksums. See docs/backups.md."""

import hashlib
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import IO, Any

from mtbias.console import Progress
from mtbias.errors import UserError

FORMAT = 1
MANIFEST = "manifest.json"
DATABASE = "database.sqlite3"
FOLDERS = ("media", "keys")


def _copy(source: IO[bytes], target: IO[bytes]) -> dict[str, Any]:
    checksum, size = hashlib.sha256(), 0
    while block := source.read(2**20):
        checksum.update(block)
        size += target.write(block)
    return {"sha256": checksum.hexdigest(), "size": size}


def write_archive(
    path: Path, files: Iterable[tuple[str, Path]], about: dict[str, Any], on_progress: Progress
) -> dict[str, Any]:
    """Write `files` under the names given, and return the manifest."""
    listed = {}
    path.touch(mode=0o600)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, file in files:
            try:
                source = file.open("rb")
            except FileNotFoundError:
                continue  # Erased since the folder was listed.
            with source, archive.open(name, "w", force_zip64=True) as target:
                listed[name] = _copy(source, target)
            on_progress(len(listed), None)
        manifest = {"kind": "uthan-backup", "format": FORMAT, **about, "files": listed}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return manifest


def unpack_archive(path: Path, folder: Path, on_progress: Progress) -> dict[str, Any]:
    """Unpack into the empty `folder`, checking every file, and return the manifest."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _read_manifest(archive, path)
            if sum(archive.getinfo(name).file_size for name in manifest["files"]) > shutil.disk_usage(folder).free:
                raise UserError(f"There is not enough free space in {folder.parent} to unpack {path}.")
            for done, (name, expected) in enumerate(manifest["files"].items(), 1):
                target = folder.joinpath(*_safe_parts(name, path))
                target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                target.touch(mode=0o600)
                with archive.open(name) as source, target.open("wb") as written:
                    if _copy(source, written) != expected:
                        raise UserError(f"{path} is damaged: {name} does not match its checksum. Use another copy.")
                on_progress(done, len(manifest["files"]))
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise UserError(f"{path} is damaged, cut short, or not an Uthan backup ({error}).") from error
    return manifest


def _read_manifest(archive: zipfile.ZipFile, path: Path) -> dict[str, Any]:
    manifest = json.loads(archive.read(MANIFEST)) if MANIFEST in archive.namelist() else None
    if not isinstance(manifest, dict) or manifest.get("kind") != "uthan-backup":
        raise UserError(f"{path} is not an Uthan backup. Make one with `uthan backup FILE`.")
    if manifest["format"] != FORMAT:
        raise UserError(f"{path} has format {manifest['format']}, from a later Uthan. Upgrade, then try again.")
    if not isinstance(manifest["files"], dict) or DATABASE not in manifest["files"]:
        raise UserError(f"{path} is damaged: its manifest lists no database.")
    return manifest


def _safe_parts(name: str, path: Path) -> tuple[str, ...]:
    parts = PurePosixPath(name).parts
    inside = len(parts) > 1 and parts[0] in FOLDERS and all(part != ".." and Path(part).name == part for part in parts)
    if not (inside or name == DATABASE):
        raise UserError(f"{path} holds a file that no Uthan backup would: {name!r}.")
    return parts
