"""Telling a file's format by what it holds, since names lie."""

import re
import zipfile

from mtbias.messages import Message, joined
from mtbias.text.files.encodings import first_text
from mtbias.text.files.source import ZIP, Source

TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".psv", ".xls", ".xlsx", ".json", ".jsonl", ".ndjson", ".parquet"}

_SAVE_AS = Message('Save a table as an Excel workbook (.xlsx) or as "CSV UTF-8", and a document as .docx.')
_ARCHIVE = Message("this is an archive. Unpack it first; only gzip and zip are read as they are.")
_NOT_A_TABLE = joined([Message("this is a web page or XML, not a table."), _SAVE_AS])
_AUDIO = (
    rb"RIFF.{4}WAVE|FORM.{4}AIF|ID3[\x02-\x04]\x00|\xff[\xfb\xf3\xf2\xf1]|OggS\x00|fLaC[\x00\x80]|#!AMR|.{4}ftypM4A"
)
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": joined(
        [Message("this is an old Office file (.xls or .doc), or one protected by a password."), _SAVE_AS]
    ),
    rb"PK\x03\x04.{26}mimetype": joined([Message("this is an OpenDocument file or an e-book."), _SAVE_AS]),
    rb"\{\\rtf": Message("this is rich text (RTF). Save it as plain text, in UTF-8."),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\x00|MM\x00\*|\x00.{3}ftyp(hei|avif|mif1)": Message(
        "this is a picture, not text."
    ),
    _AUDIO: Message("this is audio, not text. Use a transcript of it, or its subtitles."),
    rb"\x00.{3}ftyp|\x1a\x45\xdf\xa3|RIFF.{4}AVI ": Message(
        "this is audio or video, not text. Use a transcript of it, or its subtitles."
    ),
    rb"Rar!\x1a|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar\x00|\x1f\x8b": _ARCHIVE,
    rb"SQLite format 3\x00": Message("this is a database. Export one of its tables as CSV."),
    rb"version https://git-lfs": Message("this is only a Git LFS pointer. Fetch the file itself with `git lfs pull`."),
}
_DOCUMENTS = {
    "html": re.compile(r"(?is)(?:<\?xml[^>]*+>\s*+|<!--.{0,2000}?-->\s*+){0,9}+<(?:!doctype html|html|head\b|body\b)"),
    "mhtml": re.compile(r"(?i)(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+){0,20}?content-type: multipart/related"),
    "subtitles": re.compile(r"WEBVTT\b|\[Script Info\]|(?:\d++\s++)?\d+:\d\d:\d\d[,.]\d+ *--> *\d"),
}


def kind_of(source: Source) -> str | None:
    """The name of a format, or None for text that is a table or a list. Formats that are not read are refused."""
    for magic, cause in _REFUSED.items():
        if re.match(magic, source.head, re.DOTALL):
            raise source.error(cause)
    if source.members:
        return "zip"
    if source.head.startswith(ZIP):
        return _office_kind(source)
    if source.head.startswith(b"PAR1"):
        return "parquet"
    if source.head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    start = first_text(source).lstrip("\ufeff \t\r\n")
    kind = next((kind for kind, opening in _DOCUMENTS.items() if opening.match(start)), None)
    # A page under a table's name is most often a download that ended at a sign-in form.
    if (kind == "html" and source.suffix in TABLE_SUFFIXES) or (kind is None and start.startswith("<?xml")):
        raise source.error(_NOT_A_TABLE)
    return kind or ("html" if source.suffix in (".html", ".htm") and start.startswith("<") else None)


binary_kind = kind_of  # Its name in release 1.0.0.


def _office_kind(source: Source) -> str:
    with source.open_seekable() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                names = archive.namelist()
        except (ValueError, OSError) as error:
            raise zipfile.BadZipFile from error
    if "[Content_Types].xml" not in names:
        raise source.error(_ARCHIVE)
    return "docx" if any(name.startswith("word/") for name in names) else "xlsx"
