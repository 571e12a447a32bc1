"""A corpus of any size, cut into chunks on disk so that each can be worked on alone."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import orjson

from mtbias.atomic import replacing
from mtbias.console import Progress, no_progress
from mtbias.messages import Message
from mtbias.text.files import open_table

FORMAT = 1
CHUNK_SIZE = 2000
_MANIFEST = "corpus.json"


@dataclass(frozen=True)
class Corpus:
    folder: Path
    chunks: int
    sentences: int
    unreadable: int  # Rows of the file that were broken, and left out.

    @classmethod
    def open(cls, folder: Path) -> "Corpus":
        manifest = orjson.loads((folder / _MANIFEST).read_bytes())
        return cls(folder, manifest["chunks"], manifest["sentences"], manifest["unreadable"])

    def chunk(self, index: int) -> list[tuple[int, str]]:
        """Each text with its row in the file."""
        return [(row, text) for row, text in orjson.loads((self.folder / f"{index:06}.json").read_bytes())]

    def sample(self, *, chunks: int = 100, each: int = 200) -> list[str]:
        """Texts from evenly spaced places."""
        texts = []
        for index in range(0, self.chunks, -(-self.chunks // chunks)):
            rows = self.chunk(index)
            texts += [text for _, text in rows[:: max(1, len(rows) // each)]]
        return texts

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for index in range(self.chunks):
            yield from self.chunk(index)

    @property
    def warnings(self) -> list[str]:
        return [Message("{n:,} rows of the corpus could not be read and were left out.", n=self.unreadable)] * (
            self.unreadable > 0
        )


def prepare_corpus(
    path: str | Path,
    *,
    store: Path,
    text_column: str | None = None,
    name: str | None = None,
    chunk_size: int = CHUNK_SIZE,
    progress: Progress = no_progress,
) -> Corpus:
    """Cut a file into chunks under `store`. The same content gets the same folder, with all that was kept in it."""
    table = open_table(path, name=name, expect=[text_column] if text_column else [], any_size=True)
    column = table.text_column(text_column)
    with Path(path).open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    folder = store / f"{digest[:24]}-{column}-{chunk_size}-v{FORMAT}"
    if (folder / _MANIFEST).exists():
        return Corpus.open(folder)

    counts = {"chunks": 0, "sentences": 0, "unreadable": 0}

    def texts() -> Iterator[tuple[int, str]]:
        for row in table.rows():
            if row.problem:
                counts["unreadable"] += 1
            elif (text := row.text(column)).strip():
                yield row.number, text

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
    with replacing(folder / _MANIFEST) as scratch:
        scratch.write_bytes(orjson.dumps({"format": FORMAT, **counts}))
    return Corpus.open(folder)
