"""The body of a Word document, with its tables and text boxes, as it reads with every change accepted."""

import zipfile
from collections.abc import Iterator
from typing import Any

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.source import ARCHIVE_ERRORS, Source

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Text that was deleted or moved away, and the second copy of a text box that is kept for older programs.
_UNSEEN = ".//w:del | .//w:moveFrom | .//w:r[w:rPr/w:vanish[not(@w:val)]] | .//*[local-name()='Fallback']"


def word_paragraphs(source: Source) -> Iterator[str]:
    body = _body(source)
    for element in body.xpath(_UNSEEN):
        element.getparent().remove(element)
    for paragraph in body.iter(f"{_W}p"):
        own = (run for run in paragraph.iter(f"{_W}r") if next(run.iterancestors(f"{_W}p")) is paragraph)
        parts = (part for run in own for part in run)
        yield "".join(part.text or "" if part.tag == f"{_W}t" else _SIGNS.get(part.tag, "") for part in parts)


def _body(source: Source) -> Any:
    import docx
    from docx.opc.exceptions import OpcError

    with source.open_seekable() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                sizes = {member.filename: member.file_size for member in archive.infolist()}
            source.check_unpacked(sum(sizes.values()))
            source.check_document(sum(sizes.values()))
            source.check_document(sum(sizes[name] for name in sizes if name.endswith(".xml")), limits.MARKUP_BYTES)
            return docx.Document(stream).element.body
        # The XML parser's own error is a SyntaxError.
        except (*ARCHIVE_ERRORS, OpcError, SyntaxError, LookupError, ValueError, AttributeError, OSError) as error:
            raise source.error(Message("this Word file cannot be read. Open it and save it again as .docx.")) from error
