"""The cells of an XLSX workbook, as text.

Its XML is streamed here because the libraries keep every string of a workbook in memory, and openpyxl
also alters text that looks like one of the format's escapes.
"""

import posixpath
import re
import tempfile
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from xml.parsers import expat

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.source import Source
from mtbias.text.files.table import Row
from mtbias.text.files.values import cell_text
from mtbias.text.files.xlsx_cells import Attributes, Cells, SharedStrings
from mtbias.text.files.xlsx_merges import Merge, merges_in

# What a workbook whose parts do not fit together raises.
DAMAGE = (expat.ExpatError, LookupError, ValueError, OverflowError, OSError)

_BUILT_IN_FORMATS = {**dict.fromkeys((14, 15, 16, 17, 22), "d"), **dict.fromkeys((18, 19, 20, 21, 45, 46, 47), "h")}
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.|General')


class Workbook:
    def __init__(self, source: Source, archive: zipfile.ZipFile) -> None:
        self._source, self._archive = source, archive
        source.check_unpacked(sum(member.file_size for member in archive.infolist()))
        main = self._related("")["officeDocument"]
        if main.endswith(".bin") or not main.startswith("xl/"):
            raise source.error(
                Message("this Office file is not an Excel workbook. Save it as .xlsx, CSV or plain text.")
            )
        self._parts = self._related(main)
        self.sheets: dict[str, str] = {}
        self.hidden: set[str] = set()
        self._epoch = datetime(1899, 12, 30)
        for tag, attributes in self._elements(main):
            if tag == "sheet":
                link = [value for key, value in attributes.items() if key.endswith(":id")].pop()
                self.sheets[attributes["name"]] = self._parts[link]
                if attributes.get("state", "visible") != "visible":
                    self.hidden.add(attributes["name"])
            elif attributes.get("date1904") in ("1", "true"):
                self._epoch = datetime(1904, 1, 1)
        self._formats = self._number_formats()

    def rows(self, sheet: str) -> Iterator[Row]:
        with tempfile.SpooledTemporaryFile(32 * limits.MIB) as scratch:
            strings = SharedStrings(scratch, self._strings())
            cells = Cells(
                lambda kind, style, text: strings[int(text)] if kind == "s" else self._value(kind, style, text)
            )
            for _ in self._parse(self.sheets[sheet], cells):
                yield from cells.take()

    def merges(self, sheet: str) -> list[Merge]:
        with self._archive.open(self.sheets[sheet]) as stream:
            return merges_in(stream)

    def _strings(self) -> Iterator[str]:
        if part := self._parts.get("sharedStrings"):
            cells = Cells(lambda kind, style, text: text)
            for _ in self._parse(part, cells):
                yield from cells.strings
                cells.strings.clear()

    def _value(self, kind: str, style: str, text: str) -> str:
        if kind == "b":
            return "true" if text == "1" else "false"
        if kind != "n":
            return text
        code = self._formats.get(style, "")
        if re.search("[dmyhs]", code, re.IGNORECASE) and 0 <= float(text) < 2_900_000:
            moment = self._epoch + timedelta(seconds=round(float(text) * 86_400))
            return cell_text(moment.time() if float(text) < 1 else moment).removesuffix("T00:00:00")
        if text.isdigit():
            return text.zfill(len(code)) if set(code) == {"0"} else text  # 7 shown as 007.
        return cell_text(float(f"{float(text):.15g}"))

    def _number_formats(self) -> dict[str, str]:
        """The number format of each cell style, less its literal text."""
        codes, listing = dict(_BUILT_IN_FORMATS), ""
        formats: dict[str, str] = {}
        for tag, attributes in self._elements(self._parts["styles"]) if "styles" in self._parts else ():
            if tag == "numFmt" and listing != "dxfs":
                codes[int(attributes["numFmtId"])] = _LITERALS.sub("", attributes["formatCode"])
            elif tag in ("cellXfs", "cellStyleXfs", "dxfs"):
                listing = tag
            elif tag == "xf" and listing == "cellXfs":
                formats[str(len(formats))] = codes.get(int(attributes.get("numFmtId", 0)), "")
        return formats

    def _related(self, part: str) -> dict[str, str]:
        """The parts that `part` links to, by the link's id and by its kind."""
        folder, name = posixpath.split(part)
        found = {}
        for tag, link in self._elements(posixpath.join(folder, "_rels", f"{name}.rels")):
            if tag == "Relationship":
                target = posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
                found[link["Id"]] = found[link["Type"].rpartition("/")[2]] = target
        return found

    def _elements(self, part: str) -> Iterator[tuple[str, Attributes]]:
        outline = _Outline()
        for _ in self._parse(part, outline):
            yield from outline.elements
            outline.elements.clear()

    def _parse(self, part: str, handler: "_Outline | Cells") -> Iterator[None]:
        """Feed a part to `handler`, pausing after each piece."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = handler.start
        parser.StartDoctypeDeclHandler = _refuse_doctype
        if isinstance(handler, Cells):
            parser.EndElementHandler, parser.CharacterDataHandler = handler.end, handler.text
        with self._archive.open(part) as stream:
            while True:
                piece = stream.read(64 * 1024)
                parser.Parse(piece, not piece)
                yield
                if not piece:
                    return


def _refuse_doctype(*declaration: object) -> None:
    raise ValueError("No workbook declares entities, and they can expand without end.")


class _Outline:
    def __init__(self) -> None:
        self.elements: list[tuple[str, Attributes]] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        self.elements.append((tag.rpartition(":")[2], attributes))
