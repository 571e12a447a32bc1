"""The text layer of a PDF, as paragraphs.

Bengali is drawn in another order than it is typed, so a PDF that keeps its letters says what each cluster of glyphs
stands for. The libraries' own text drops that, or breaks words apart, so lines are put together here from the glyphs.
"""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from mtbias.messages import Message
from mtbias.text.bijoy import looks_like_bijoy
from mtbias.text.files import limits
from mtbias.text.files.damage import is_scrambled
from mtbias.text.files.listing import rows_listed
from mtbias.text.files.source import Source
from mtbias.text.sentences import ends_a_sentence

logging.getLogger("playa").setLevel(logging.CRITICAL)  # It remarks on every flaw that it works around.

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_PAGE_NUMBER = re.compile(r"\W*(?:page|পৃষ্ঠা)?[\W\d]*(?:of \d+)?", re.IGNORECASE)


@dataclass
class _Line:
    text: str
    left: float
    right: float
    baseline: float  # From the top of the page.
    size: float


def pdf_paragraphs(source: Source) -> list[str]:
    pages = _pages(source)
    paragraphs = list(_paragraphs(_without_margins(pages)))
    if not paragraphs:
        raise source.error(Message("this PDF has no text in it, only pictures of its pages. It needs OCR first."))
    long = [text for text in paragraphs if len(text) > 20]
    if 2 * sum(len(text) for text in long if looks_like_bijoy(text)) > sum(map(len, long)):
        raise source.error(
            Message(
                "this PDF is in Bijoy (a legacy Bengali encoding), so its text comes out as Latin letters. "
                "Convert it to Unicode, or read it with OCR."
            )
        )
    if is_scrambled(" ".join(paragraphs)):
        raise source.error(
            Message(
                'the text of this PDF comes out garbled ("{value}"), because its font does not say which letters it '
                "draws. Use the document that it was made from, or read it with OCR.",
                value=max(paragraphs, key=len)[:30],
            )
        )
    if blank := [number for number, lines in enumerate(pages, 1) if not lines]:
        said = Message("No text was found on these pages, which may be pictures: {pages}.", pages=rows_listed(blank))
        source.warn(said)
    return paragraphs


def _pages(source: Source) -> list[list[_Line]]:
    import playa
    from playa.exceptions import PDFEncryptionError

    content = source.document()
    _check_streams(source, content)
    try:
        with playa.parse(content) as document:
            pages = [_lines(page) for page in document.pages]
        if not pages:
            raise ValueError("A PDF has at least one page.")
    except PDFEncryptionError as error:
        raise source.error(Message("it is protected by a password. Save it without one.")) from error
    except Exception as error:  # A damaged file can fail anywhere in the parser, and in any way.
        raise source.error(Message("this PDF is damaged or was cut short. Copy or download it again.")) from error
    return pages


def _check_streams(source: Source, content: bytes) -> None:
    """The parser unpacks a stream whole, however large it turns out to be."""
    size = 0
    for start in re.finditer(rb"(?<!end)stream\r?\n", content):
        unpacker = zlib.decompressobj()
        with suppress(zlib.error):
            for at in range(start.end(), len(content), 4096):
                size += len(unpacker.decompress(content[at : at + 4096]))
                source.check_unpacked(size)
                if unpacker.eof or size > limits.UNPACKED_BYTES:
                    break


def _lines(page: Any) -> list[_Line]:
    lines: list[_Line] = []
    for text, left, right, baseline, size in _clusters(page):
        line = lines[-1] if lines else None
        if line is None or abs(baseline - line.baseline) > 0.7 * max(size, line.size):
            lines.append(_Line(text, left, right, baseline, size))
        else:
            # Some programs draw no spaces, and only leave a gap.
            line.text += " " * (left - line.right > 0.17 * size) + text
            line.right, line.size = max(line.right, right), max(line.size, size)
    for line in lines:
        line.text = " ".join(line.text.translate(_LIGATURES).split())
    return [line for line in lines if line.text]


def _clusters(page: Any) -> Iterator[tuple[str, float, float, float, float]]:
    """Each glyph's letters and place. Where several stand for some letters together, the first has them all."""
    from playa.pdftypes import str_value
    from playa.utils import decode_text

    last, baseline = None, 0.0
    for glyph in page.glyphs:
        if any(mark.tag == "Artifact" for mark in glyph.mcstack):
            continue
        said = next((mark for mark in glyph.mcstack if "ActualText" in mark.props), None)
        left, level = glyph.origin
        right = left + glyph.displacement[0]
        if said is not None and said is last:
            yield "", float("-inf"), right, baseline, glyph.size
            continue
        text = (glyph.text or "\ufffd") if said is None else decode_text(str_value(said.props["ActualText"]))
        last, baseline = said, level
        yield text.replace("\0", "\ufffd"), left, right, baseline, glyph.size


def _without_margins(pages: list[list[_Line]]) -> list[_Line]:
    """Every line but page numbers, and those that stand at the same edge of most pages."""

    def edges(lines: list[_Line]) -> list[_Line]:
        in_order = sorted(lines, key=lambda line: line.baseline)
        return in_order[:1] + in_order[1:][-1:]

    def form(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.baseline / 5)

    seen = Counter(form(line) for lines in pages for line in edges(lines))
    dropped = {
        id(line)
        for lines in pages
        for line in edges(lines)
        if _PAGE_NUMBER.fullmatch(line.text) or seen[form(line)] >= max(2, len(pages) / 3)
    }
    return [line for lines in pages for line in lines if id(line) not in dropped]


def _paragraphs(lines: list[_Line]) -> Iterator[str]:
    steps = [(b.baseline - a.baseline) / a.size for a, b in pairwise(lines) if b.baseline > a.baseline and a.size > 0]
    usual_step = min(2.2, sorted(steps)[len(steps) // 4]) if steps else 0
    widths = sorted(line.right - line.left for line in lines)
    full_width = median(widths[len(widths) // 2 :] or [0])
    held = ""
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        held += _up_to(line.text, following.text if following else "")
        width = line.right - line.left
        if (
            following is None
            or abs(following.size - line.size) > 0.1 * line.size
            or following.baseline - line.baseline > 1.25 * usual_step * line.size
            or width < (0.85 if ends_a_sentence(line.text) else 0.6) * full_width
        ):
            yield held
            held = ""


def _up_to(line: str, following: str) -> str:
    """English is hyphenated to fit a line. Bengali is broken only at a hyphen of its own."""
    if re.search("[a-z][-\u00ad]$", line) and following[:1].islower():
        return line[:-1]
    return line if re.search(r"\S-$", line) else f"{line} "
