"""Finding a file's encoding, and reading its lines in it."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.source import Source

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_WESTERN = ["cp1252", "mac_roman", "cp850"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gb18030"]
_WESTERN_SIGNS = re.compile(r"[àáâãäçèéêëìíîïñòóôõöùúûüßœ]|\b[ÀÁÄÇÉÈÖÜ]|[‘’«»¿¡€£°\xa0]|\B[“„–—]|[”“…]\B")
_CONTROLS = bytes([*range(9), *range(14, 27)])
# What DOS programs leave at the end of a file, and the fence that comes along with text copied from a chat.
_WRAPPING = re.compile(r"\x1a|```\w*\s*")
_UNREADABLE = re.compile("[\ud800-\udfff]")

UNREADABLE = Message("it holds bytes that are not text in the file's encoding")

codecs.register_error("uthan-mark", lambda error: ("\udcff", getattr(error, "end", 0)))


@dataclass(frozen=True)
class Encoding:
    name: str
    lines: int  # About how many, for progress bars.
    guessed: bool = False
    damaged: bool = False

    @property
    def warnings(self) -> list[str]:
        said = Message(
            "It is not UTF-8 and was read as {name}. If its letters look wrong, save it as UTF-8.", name=self.name
        )
        return [said] if self.guessed else []


def is_unreadable(text: str) -> bool:
    """Whether `text` holds the mark left by a byte that could not be decoded, or half of a surrogate pair."""
    return _UNREADABLE.search(text) is not None


def first_text(source: Source) -> str:
    """Enough of a file's start to tell its format by, before its encoding is known for sure."""
    return source.head[:16384].decode(_declared(source.head) or "utf-8", "ignore")


def find_encoding(source: Source, given: str | None = None) -> Encoding:
    name = _checked(source, given) if given else _declared(source.head)
    controls = len(source.head) - len(source.head.translate(None, _CONTROLS))
    if name is None and controls > max(8, len(source.head) // 20):
        raise source.error(Message("this is not a text file. Save it as CSV, XLSX, JSON, Parquet or plain text."))
    lines, suspect = _scan(source, name or "utf-8")
    if name or not suspect:
        return Encoding(name or "utf-8", lines, damaged=bool(suspect))
    if _mostly_utf8(suspect) or _mostly_utf8(source.head):
        return Encoding("utf-8", lines, damaged=True)
    name = _code_page(suspect)
    return Encoding(name, lines, guessed=True, damaged=bool(_scan(source, name)[1]))


@contextmanager
def open_text(source: Source, encoding: Encoding, newline: str = "") -> Iterator[IO[str]]:
    name = "utf-8-sig" if encoding.name == "utf-8" else encoding.name
    with source.open() as stream:
        try:
            yield io.TextIOWrapper(stream, encoding=name, errors="uthan-mark", newline=newline)
        except UnicodeError as error:
            raise source.error(
                Message("it cannot be read as {name} ({detail}).", name=encoding.name, detail=error)
            ) from error


def text_lines(source: Source, encoding: Encoding, newline: str = "") -> Iterator[str]:
    """Lines with their ends. Unicode's other separators (U+2028, U+0085, a form feed) are part of the text."""
    with open_text(source, encoding, newline) as stream:
        number = 0
        while line := stream.readline(limits.LINE_CHARACTERS):
            number += 1
            if len(line) == limits.LINE_CHARACTERS:
                raise source.error(
                    Message(
                        "line {n:,} is longer than the limit of {m:,} characters.", n=number, m=limits.LINE_CHARACTERS
                    )
                )
            if line[0] not in "\x1a`" or not _WRAPPING.fullmatch(line):
                yield line


def _checked(source: Source, name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise source.error(
            Message('there is no encoding called "{name}". Try utf-8, utf-16 or cp1252.', name=name)
        ) from None
    return codecs.lookup(name).name


def _declared(head: bytes) -> str | None:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    if b"\0" not in head:
        return None
    # UTF-16 with no mark: every other byte names a script's block (Latin, Arabic, Indic, punctuation).
    for name, high in (("utf-16-le", head[1::2]), ("utf-16-be", head[0::2])):
        blocks = len(high) - len(high.translate(None, b"\x00\x04\x06\x09"))
        if blocks > 0.7 * len(high) and head.count(0) < 0.55 * len(head):
            return name
    return None


def _scan(source: Source, name: str) -> tuple[int, bytes]:
    """Count the lines of the whole file, and return the first stretch of it that does not decode."""
    decoder = codecs.getincrementaldecoder(name)()
    lines, suspect, last = 0, b"", b""
    with source.open() as stream:
        while True:
            chunk = stream.read(limits.MIB)
            lines += chunk.count(b"\n")
            try:
                if not suspect:
                    decoder.decode(chunk, final=not chunk)
            except UnicodeError:
                suspect = chunk or last
            if not chunk:
                return lines, suspect
            last = chunk


def _mostly_utf8(data: bytes) -> bool:
    """Text in a code page is valid UTF-8 only by accident, and then seldom."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - bad > 2 * bad


def _code_page(data: bytes) -> str:
    runs = re.findall(rb"[\x80-\xff]+", data)
    # Western text has an accent here and there; other scripts fill whole words with high bytes.
    if sum(len(run) for run in runs if len(run) > 3) > sum(map(len, runs)) / 2:
        from charset_normalizer import from_bytes

        if best := from_bytes(data[: data.rfind(b"\n") + 1] or data, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    fit = {name: len(_WESTERN_SIGNS.findall(data.decode(name, "replace"))) for name in _WESTERN}
    fit["cp1252"] = 2 * fit["cp1252"] + 1  # By far the likeliest, so another has to fit much better.
    return max(fit, key=fit.__getitem__)
