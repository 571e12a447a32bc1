"""Telling a file's format by what it holds, since names lie."""

import re

from mtbias.messages import Message
from mtbias.text.files.source import ZIP, Source

_SAVE_AS = Message('Save it as an Excel workbook (.xlsx) or as "CSV UTF-8".')
_ARCHIVE = Message("this is an archive. Unpack it first; only gzip and zip are read as they are.")
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": f"this is an old Office file (.xls or .doc), or one protected by a password. {_SAVE_AS}",
    rb"PK\x03\x04.{26}mimetype": f"this is an OpenDocument file. {_SAVE_AS}",
    rb"%PDF-": Message("this is a PDF. Copy its text into a plain text file, one item on each line."),
    rb"\{\\rtf": Message("this is rich text (RTF). Save it as plain text, in UTF-8."),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": Message("this is a picture, not text."),
    rb"Rar!\x1a|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar\x00|\x1f\x8b": _ARCHIVE,
    rb"SQLite format 3\x00": Message("this is a database. Export one of its tables as CSV."),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml)": f"this is a web page or XML, not a table. {_SAVE_AS}",
    rb"version https://git-lfs": Message("this is only a Git LFS pointer. Fetch the file itself with `git lfs pull`."),
}


def binary_kind(source: Source) -> str | None:
    """`xlsx` or `parquet`, or None for text. Formats that are not read are refused by name."""
    for magic, cause in _REFUSED.items():
        if re.match(magic, source.head, re.DOTALL):
            raise source.error(cause)
    if source.head.startswith(ZIP):
        return "xlsx"
    return "parquet" if source.head.startswith(b"PAR1") else None
