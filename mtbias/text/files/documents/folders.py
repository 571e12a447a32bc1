"""The files in a zip archive or a folder. Nothing is unpacked to the disk."""

import hashlib
import re
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.source import ARCHIVE_ERRORS, Source, is_litter


class Collection(ABC):
    def __init__(self, name: str, format: str, names: list[str]) -> None:
        if len(names) > limits.FILES:
            raise UserError("{name} holds more than {n:,} files. Split it into several.", name=name, n=limits.FILES)
        # A page saved "complete" comes with a folder of its pictures and scripts.
        pages = {f"{path.rpartition('.')[0]}_files" for path in names if path.lower().endswith((".html", ".htm"))}
        self.name, self.format = name, format
        self.names = [path for path in names if pages.isdisjoint(_folders(path))]

    @staticmethod
    def place(name: str) -> tuple[str, str]:
        """Chapter 2 comes before chapter 10."""
        return re.sub(r"\d{1,12}", lambda found: f"{int(found[0]):012}", name.casefold()), name

    @abstractmethod
    def opened(self) -> AbstractContextManager[Callable[[str], Source]]:
        """Gives each file by its name."""


class Folder(Collection):
    def __init__(self, path: Path, name: str | None) -> None:
        self._path = path
        super().__init__(name or path.resolve().name, "folder", _files_in(path))

    @contextmanager
    def opened(self) -> Iterator[Callable[[str], Source]]:
        yield lambda name: Source(self._path / name, name.encode(errors="replace").decode())


class Archive(Collection):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._stored = {_as_typed(member): member for member in source.members}
        super().__init__(source.name, "zip", list(self._stored))

    @contextmanager
    def opened(self) -> Iterator[Callable[[str], Source]]:
        def member(name: str) -> Source:
            self._source.part(name, b"").check_document(self._stored[name].file_size)
            try:
                return self._source.part(name, archive.read(self._stored[name]))
            except (*ARCHIVE_ERRORS, ValueError, OSError) as error:
                damaged = Message("it is damaged or was cut short. Copy or download it again.")
                raise UserError("{name}: {cause}", name=name, cause=damaged) from error

        with self._source.open_seekable() as stream, zipfile.ZipFile(stream) as archive:
            yield member


def content_digest(path: str | Path) -> str:
    """The SHA-256 of a file, or one of all the files in a folder with their names."""
    path = Path(path)
    if path.is_dir():
        listed = "\n".join(f"{name}\0{content_digest(path / name)}" for name in _files_in(path))
        return hashlib.sha256(listed.encode(errors="replace")).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _files_in(folder: Path) -> list[str]:
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(name for name in names if not is_litter(name))


def _folders(path: str) -> Iterator[str]:
    return (path[: slash.start()] for slash in re.finditer("/", path))


def _as_typed(member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
