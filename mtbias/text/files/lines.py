"""Line-aligned files, such as a reference and a translation."""

from collections.abc import Callable
from pathlib import Path

from mtbias.console import warn
from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.encodings import UNREADABLE, find_encoding, is_unreadable, text_lines
from mtbias.text.files.kinds import kind_of
from mtbias.text.files.source import Source


def read_lines(
    path: str | Path, *, name: str | None = None, encoding: str | None = None, on_warning: Callable[[str], None] = warn
) -> list[str]:
    """Every line without its end. Empty lines are kept, since they hold a segment's place."""
    source = Source(path, name)
    if kind := kind_of(source):
        said = Message("this is not plain text ({kind}). Save it as plain text, one segment on each line.", kind=kind)
        if kind in ("xlsx", "parquet"):
            said = Message("this is a table ({kind}). Save it as plain text, one segment on each line.", kind=kind)
        raise source.error(said)
    found = find_encoding(source, encoding)
    for warning in found.warnings:
        on_warning(Message("{name}: {cause}", name=source.name, cause=warning))
    # A lone carriage return ends a line only in a file that has no other kind; elsewhere it would shift the rest.
    old_mac = source.head.count(b"\r") > 1 and found.lines <= 1
    lines: list[str] = []
    for line in text_lines(source, found, "" if old_mac else "\n"):
        if found.damaged and is_unreadable(line):
            raise source.error(
                Message("line {n:,}: {cause}. Save the file as UTF-8.", n=len(lines) + 1, cause=UNREADABLE)
            )
        if len(lines) == limits.ROWS:
            raise source.error(Message("it has more than {n:,} lines. Split it into several files.", n=limits.ROWS))
        lines.append(line.rstrip("\r\n").lstrip("\ufeff"))
    check_not_spoiled(lines, name=source.name)
    return lines
