"""A corpus's embeddings, kept beside its chunks for the next query."""

import hashlib
from collections.abc import Iterable, Mapping
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from mtbias.atomic import replacing
from mtbias.bengali.methods.corpus import Corpus
from mtbias.console import Progress, no_progress
from mtbias.models.encoders import Encoder, Vectors

FORMAT = 1


class Embeddings:
    """One file for each chunk, in float16. Two workers on the same chunk waste time but do no harm."""

    def __init__(self, corpus: Corpus, encoder: Encoder) -> None:
        self.encoder = encoder
        self.computed = 0
        key = f"{FORMAT}|{encoder.model.revision}|{encoder.runtime}|{encoder.tokens.max_tokens}"
        self.folder = corpus.folder / f"embeddings-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
        self.folder.mkdir(exist_ok=True)

    def has(self, chunk: int, rows: Iterable[int]) -> bool:
        return set(rows) <= self._kept(chunk).keys()

    def of(self, chunk: int, texts: Mapping[int, str], *, progress: Progress = no_progress) -> Vectors:
        """A vector for each of these rows of a chunk. Only those that are not yet kept are computed."""
        kept = self._kept(chunk)
        if missing := [row for row in texts if row not in kept]:
            vectors = self.encoder.encode([texts[row] for row in missing], progress=progress)
            kept.update(zip(missing, vectors.astype(np.float16), strict=True))
            with replacing(self.folder / f"{chunk:06}.npz") as scratch, scratch.open("wb") as file:
                np.savez(file, rows=np.array(list(kept)), vectors=np.array(list(kept.values())))
            self.computed += len(missing)
        return np.array([kept[row] for row in texts], dtype=np.float32)

    def _kept(self, chunk: int) -> dict[int, NDArray[np.float16]]:
        """Nothing, if the file is missing or damaged: it can be made again."""
        try:
            with (self.folder / f"{chunk:06}.npz").open("rb") as file, np.load(file, allow_pickle=False) as stored:
                return dict(zip(stored["rows"].tolist(), stored["vectors"], strict=True))
        except (FileNotFoundError, BadZipFile, EOFError, KeyError, ValueError):
            return {}
