"""A corpus of any size, cut into chunks on disk so that each can be worked on alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import orjson

from mtbias.atomic import replacing
from mtbias.bengali.flaws import Flaws
from mtbias.console import Progress, no_progress
from mtbias.messages import Message, pack, unpack
from mtbias.text.files import content_digest, open_table
from mtbias.text.files.pieces import read_pieces

FORMAT = 1
CHUNK_SIZE = 2000
_MANIFEST = "corpus.json"


@dataclass(frozen=True)
class Corpus:
    folder: Path
    chunks: int
    sentences: int
    unreadable: int  # Rows of the file that were broken, and left out.
    notes: list[str] = field(default_factory=list, compare=False)  # What the reader said of the file.

    @classmethod
    def open(cls, folder: Path) -> "Corpus":
        manifest = orjson.loads((folder / _MANIFEST).read_bytes())
        notes = unpack(manifest.get("notes", []))
        return cls(folder, manifest["chunks"], manifest["sentences"], manifest["unreadable"], notes)

    def chunk(self, index: int) -> list[tuple[int, str]]:
        """Each text with its row in the file, or in a corpus that was split, its number."""
        return [(row, text) for row, text in orjson.loads((self.folder / f"{index:06}.json").read_bytes())]

    def sample(self, *, chunks: int = 100, each: int = 200) -> list[str]:
        """Texts from evenly spaced places."""
        texts = []
        for index in range(0, self.chunks, -(-self.chunks // chunks)):
            rows = self.chunk(index)
            texts += [text for _, text in rows[:: max(1, len(rows) // each)]]
        return texts

    def parts(self) -> Iterator[list[str]]:
        """The texts, a chunk at a time."""
        for index in range(self.chunks):
            yield [text for _, text in self.chunk(index)]

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for index in range(self.chunks):
            yield from self.chunk(index)

    @property
    def warnings(self) -> list[str]:
        broken = Message("{n:,} rows of the corpus could not be read and were left out.", n=self.unreadable)
        return [*([broken] if self.unreadable else []), *self.notes]


def prepare_corpus(
    path: str | Path,
    *,
    store: Path,
    text_column: str | None = None,
    name: str | None = None,
    chunk_size: int = CHUNK_SIZE,
    progress: Progress = no_progress,
    split: str | None = None,
) -> Corpus:
    """Cut a file into chunks under `store`. The same content gets the same folder, with all that was kept in it."""
    table = open_table(path, name=name, expect=[text_column] if text_column else [], any_size=True)
    column = table.text_column(text_column)
    folder = store / f"{content_digest(Path(path))[:24]}-{column}-{chunk_size}{f'-{split}' if split else ''}-v{FORMAT}"
    if (folder / _MANIFEST).exists():
        return Corpus.open(folder)

    counts = {"chunks": 0, "sentences": 0, "unreadable": 0}
    flaws = Flaws()

    def texts() -> Iterator[tuple[int, str]]:
        for piece in read_pieces(table, column, split):
            if piece.row.problem:
                counts["unreadable"] += 1
            elif piece.text.strip() and not flaws.note(piece.text, piece.row.number):
                yield piece.number, piece.text

    stream = texts()
    while chunk := list(islice(stream, chunk_size)):
        folder.mkdir(parents=True, exist_ok=True)
        if not (target := folder / f"{counts['chunks']:06}.json").exists():
            with replacing(target) as scratch:
                scratch.write_bytes(orjson.dumps(chunk))
        counts["chunks"] += 1
        counts["sentences"] += len(chunk)
        progress(counts["sentences"], table.estimated_rows)
    if not counts["sentences"]:
        raise table.error(Message('there is no text in the column "{name}".', name=table.columns[column]))
    notes = [Message("{name}: {cause}", name=table.name, cause=one) for one in (*table.warnings, *flaws.left_out())]
    with replacing(folder / _MANIFEST) as scratch:
        scratch.write_bytes(orjson.dumps({"format": FORMAT, **counts, "notes": pack(notes)}))
    return Corpus.open(folder)
