"""One document, or many, as a table with a row for each paragraph."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.files.damage import check_not_spoiled
from mtbias.text.files.documents import pages, pdf, subtitles, word
from mtbias.text.files.documents.folders import Collection
from mtbias.text.files.encodings import find_encoding, text_lines
from mtbias.text.files.kinds import TABLE_SUFFIXES, kind_of
from mtbias.text.files.listing import rows_listed
from mtbias.text.files.source import Source
from mtbias.text.files.table import SAMPLE_ROWS, Row, Table
from mtbias.text.reflowing import paragraphs_in

# Each takes the file, and the encoding if the user gave one.
READERS: dict[str, Callable[[Source, str | None], Iterable[str]]] = {
    "docx": lambda source, _: word.word_paragraphs(source),
    "html": pages.page_paragraphs,
    "mhtml": pages.single_file_paragraphs,
    "pdf": lambda source, _: pdf.pdf_paragraphs(source),
    "subtitles": subtitles.subtitle_paragraphs,
}
_ABOUT_THE_REST = {"readme", "license", "licence", "changelog"}
_MOST_CAUSES = 50


def open_document(source: Source, kind: str, encoding: str | None) -> Table:
    paragraphs = _paragraphs(source, kind, encoding)
    rows = [Row(number, [text, source.name]) for number, text in enumerate(paragraphs, 1)]
    table = _table(source.name, kind, partial(iter, rows))
    table.estimated_rows, table.warnings = len(rows), source.warnings
    return table


def open_collection(collection: Collection, encoding: str | None) -> Table:
    """A file that cannot be read is named in a warning, and the others go on."""
    tables = [name for name in collection.names if PurePosixPath(name).suffix.lower() in TABLE_SUFFIXES]
    notes = [name for name in collection.names if PurePosixPath(name).stem.lower() in _ABOUT_THE_REST]
    names = sorted(set(collection.names) - {*tables, *notes}, key=collection.place)
    # The first rows are looked at several times, and a PDF is slow to read.
    first: dict[str, list[str]] = {}
    failed: dict[str, Message] = {}

    def read() -> Iterator[Row]:
        number = 0
        with collection.opened() as member:
            for name in names:
                paragraphs = first[name] if name in first else [] if name in failed else paragraphs_of(name, member)
                if number < SAMPLE_ROWS:
                    first[name] = paragraphs
                yield from (Row(number + at, [text, name]) for at, text in enumerate(paragraphs, 1))
                number += len(paragraphs)
        if failed and not number:
            raise table.error(Message("none of its files can be read. {cause}", cause=next(iter(failed.values()))))
        if rest := list(failed)[_MOST_CAUSES:]:
            table.warn(Message("These files could not be read either: {names}.", names=rows_listed(rest)))

    def paragraphs_of(name: str, member: Callable[[str], Source]) -> list[str]:
        try:
            source = member(name)
            paragraphs = _paragraphs(source, kind_of(source), encoding)
        except UserError as error:
            failed[name] = error.message
            if len(failed) <= _MOST_CAUSES:
                table.warn(Message("A file was left out. {cause}", cause=error))
            return []
        table.warn(*(Message("{name}: {cause}", name=name, cause=warning) for warning in source.warnings))
        return paragraphs

    table = _table(collection.name, collection.format, read)
    if not collection.names:
        raise table.error(Message("there are no files in it."))
    if not names:
        raise table.error(
            Message("it holds {n:,} file(s), and no documents. Choose one table out of it.", n=len(collection.names))
        )
    _warn_of_others(table, tables, notes)
    return table


def _warn_of_others(table: Table, tables: Sequence[str], notes: Sequence[str]) -> None:
    if tables:
        table.warn(Message("Tables were left out, since each is read by itself: {names}.", names=rows_listed(tables)))
    if notes:
        table.warn(Message("These were taken for notes on the rest, and left out: {names}.", names=rows_listed(notes)))


def _table(name: str, format: str, read: Callable[[], Iterator[Row]]) -> Table:
    return Table(name, format, ["text", "document"], read, of_documents=True)


def _paragraphs(source: Source, kind: str | None, encoding: str | None) -> list[str]:
    if kind in READERS:
        found = READERS[kind](source, encoding)
    elif kind is None and source.suffix in ("", ".txt", ".text", ".md"):
        encoded = find_encoding(source, encoding)
        source.warn(*encoded.warnings)
        found = paragraphs_in([line.replace("\udcff", "\ufffd") for line in text_lines(source, encoded)])
    else:
        raise source.error(Message("it is not a document."))
    paragraphs = [text.strip() for text in found if text.strip()]
    if not paragraphs:
        raise source.error(Message("there is no text in it."))
    check_not_spoiled(paragraphs, name=source.name)
    return paragraphs
