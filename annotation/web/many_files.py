"""Receiving thousands of files in one request, where a process may have only a few hundred open at once."""

import io
import tempfile
from typing import IO, Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from annotation.web.access import AnyView


def many_files(view: AnyView) -> AnyView:
    """`Gate` sets the handler, since the body is read before the view is called."""
    view.upload_handler = _OneSpool  # type: ignore[attr-defined]
    return view


class _OneSpool(FileUploadHandler):
    """Writes them one after another into a single temporary file."""

    def __init__(self, request: Any) -> None:
        super().__init__(request)
        self._spool: IO[bytes] | None = None

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self._spool = self._spool or tempfile.TemporaryFile()  # noqa: SIM115 (It closes with the request's files.)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        assert self._spool
        self._spool.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        assert self._spool
        part: Any = _Part(self._spool, self._spool.tell() - file_size, file_size)
        return UploadedFile(part, self.file_name, self.content_type, file_size)


class _Part(io.RawIOBase):
    def __init__(self, whole: IO[bytes], start: int, size: int) -> None:
        self._whole, self._start, self._size, self._at = whole, start, size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max((0, self._at, self._size)[whence] + offset, 0)
        return self._at

    def read(self, size: int | None = -1) -> bytes:
        left = max(self._size - self._at, 0)
        self._whole.seek(self._start + self._at)
        content = self._whole.read(left if size is None or size < 0 else min(size, left))
        self._at += len(content)
        return content

    def close(self) -> None:
        self._whole.close()
        super().close()
