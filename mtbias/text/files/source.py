"""A file's bytes, unpacked if need be, to be read as many times as it takes."""

import gzip
import io
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files import limits

ZIP = b"PK\x03\x04"
# What zipfile and gzip raise for an archive that is cut short, encrypted or packed in some rare way.
ARCHIVE_ERRORS = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)
_HEAD_BYTES = 256 * 1024
_PIPE_BYTES = 256 * limits.MIB


def is_litter(path: str) -> bool:
    """What macOS, Windows and Office leave in a folder."""
    parts = [part for part in re.split(r"[/\\]", path.lower()) if part.strip(".")]
    return any(part.startswith((".", "~$", "__macosx")) or part in ("thumbs.db", "desktop.ini") for part in parts)


class Source:
    def __init__(
        self, path: str | Path, name: str | None = None, *, any_size: bool = False, content: bytes | None = None
    ) -> None:
        """`content` stands in for the file at `path`."""
        self._any_size = any_size
        self.most_rows = sys.maxsize if any_size else limits.ROWS
        self.path = Path(path)
        self.name = name or self.path.name or str(path)
        self.warnings: list[str] = []
        self.members: list[zipfile.ZipInfo] = []  # Of an archive that holds several files.
        self._piped = content
        self.size = self._measure() if content is None else len(content)
        with self._packed() as packed:
            magic = packed.read(4)
        self._gzipped = magic.startswith(b"\x1f\x8b")
        self._member = self._only_member() if magic == ZIP else None
        self.suffix = PurePosixPath((self._member or self.name).lower().removesuffix(".gz")).suffix
        with self.open() as stream:
            self.head = stream.read(_HEAD_BYTES)

    def error(self, cause: str) -> UserError:
        return UserError("{name}: {cause}", name=self.name, cause=cause)

    def warn(self, *said: str) -> None:
        self.warnings += [one for one in said if one not in self.warnings]

    def part(self, name: str, content: bytes) -> "Source":
        """A file that lies inside this one."""
        return Source(self.path, name, content=content)

    def document(self) -> bytes:
        """All of it, for formats that cannot be streamed."""
        with self.open() as stream:
            content = stream.read(limits.DOCUMENT_BYTES + 1)
        self.check_document(len(content))
        return content

    def check_document(self, size: int, allowed: int | None = None) -> None:
        if size > (allowed := allowed or limits.DOCUMENT_BYTES):
            raise self.error(
                Message("it is larger than the limit of {n:,} MB for a document.", n=allowed // limits.MIB)
            )

    def check_unpacked(self, size: int, packed: int | None = None) -> None:
        """Refuse `size` bytes that came from `packed` bytes, or from the whole file."""
        plausible = max(limits.PACKING_RATIO_FROM, (packed or self.size) * limits.PACKING_RATIO)
        allowed = plausible if self._any_size else min(limits.UNPACKED_BYTES, plausible)
        if size > allowed:
            raise self.error(
                Message("it unpacks to more than {n:,} MB, the limit for a file of its size.", n=allowed // limits.MIB)
            )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as stack:
                stream: Any = stack.enter_context(self._packed())
                if self._gzipped:
                    stream = io.BufferedReader(_Bounded(stream, self))
                elif self._member:
                    stream = stack.enter_context(stack.enter_context(zipfile.ZipFile(stream)).open(self._member))
                yield stream
        except ARCHIVE_ERRORS as error:
            raise self.error(Message("it is damaged or was cut short. Copy or download it again.")) from error

    @contextmanager
    def open_seekable(self) -> Iterator[IO[bytes]]:
        """For formats that are read from the end."""
        with self.open() as stream:
            if not (self._gzipped or self._member):
                yield stream
                return
            with tempfile.TemporaryFile() as unpacked:
                shutil.copyfileobj(stream, unpacked)
                unpacked.seek(0)
                yield unpacked

    def _packed(self) -> IO[bytes]:
        return self.path.open("rb") if self._piped is None else io.BytesIO(self._piped)

    def _measure(self) -> int:
        if self.path.is_dir():
            raise UserError("{name} is a folder. Name a file.", name=self.path)
        try:
            with self.path.open("rb") as file:
                if not self.path.is_file():
                    self._piped = file.read(_PIPE_BYTES + 1)
        except FileNotFoundError:
            raise UserError("{path}: there is no such file.", path=self.path) from None
        except OSError as error:
            raise self.error(
                Message(
                    "it cannot be read ({detail}). If another program has it open, close it.", detail=error.strerror
                )
            ) from None
        size, allowed = self.path.stat().st_size, sys.maxsize if self._any_size else limits.FILE_BYTES
        if self._piped is not None:
            size, allowed = len(self._piped), _PIPE_BYTES
        if size > allowed:
            raise self.error(
                Message(
                    "it is larger than the limit of {n:,} MB. Split it into several files.", n=allowed // limits.MIB
                )
            )
        return size

    def _only_member(self) -> str | None:
        """The one file in a zip archive; None if it has several, or is a workbook or the like, which are zipped too."""
        try:
            with self._packed() as packed, zipfile.ZipFile(packed) as archive:
                members = archive.infolist()
        except (*ARCHIVE_ERRORS, ValueError, OSError) as error:
            raise self.error(Message("it is damaged or was cut short. Copy or download it again.")) from error
        self.check_unpacked(sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise self.error(Message("it is protected by a password. Save it without one."))
        files = [member for member in members if not member.is_dir() and not is_litter(member.filename)]
        if {"[Content_Types].xml", "mimetype"} & {member.filename for member in files}:
            return None
        if not files:
            raise self.error(Message("the file is empty."))
        if len(files) == 1:
            return files[0].filename
        self.members = files
        return None


class _Bounded(io.RawIOBase):
    """gzip does not say how much it holds, so count what comes out."""

    def __init__(self, packed: IO[bytes], source: Source) -> None:
        self._packed, self._source, self._count = packed, source, 0
        self._stream = gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto(buffer)
        self._count += count
        self._source.check_unpacked(self._count, self._packed.tell())
        return count
