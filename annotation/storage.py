"""Reading a stored file without keeping it from being erased.

Windows deletes no file that is open in the usual way, so a withdrawal would fail while a slow phone played the voice.
"""

import os
import sys
from pathlib import Path
from typing import Any, BinaryIO

from django.core.files import File
from django.core.files.storage import FileSystemStorage


def open_erasable(path: str | Path) -> BinaryIO:
    return open(path, "rb", opener=_opener)


class Storage(FileSystemStorage):
    def _open(self, name: str, mode: str = "rb") -> "File[Any]":
        path = self.path(name)
        return File(open_erasable(path) if mode == "rb" else Path(path).open(mode))


def _opener(path: str, flags: int) -> int:
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        read, share_with_all, existing = wintypes.DWORD(0x8000_0000), 0b111, 3
        create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
        create_file.restype = wintypes.HANDLE
        handle = create_file(os.fspath(path), read, share_with_all, None, existing, 0, None)
        if handle == wintypes.HANDLE(-1).value:
            code = ctypes.get_last_error()
            raise OSError(None, ctypes.FormatError(code), path, code)
        return msvcrt.open_osfhandle(handle, flags)
    return os.open(path, flags)
