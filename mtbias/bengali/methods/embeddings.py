"""A corpus's embeddings, kept beside its chunks for the next query."""

import hashlib
from collections.abc import Mapping
from zipfile import BadZipFile

import numpy as np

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

    def of(self, chunk: int, texts: Mapping[int, str], *, progress: Progress = no_progress) -> Vectors:
        """A vector for each of these rows of a chunk. Only those that are not yet kept are computed."""
        path = self.folder / f"{chunk:06}.npz"
        try:
            with np.load(path, allow_pickle=False) as stored:
                kept = dict(zip(stored["rows"].tolist(), stored["vectors"], strict=True))
        except (FileNotFoundError, BadZipFile, EOFError, KeyError, ValueError):
            kept = {}
        if missing := [row for row in texts if row not in kept]:
            vectors = self.encoder.encode([texts[row] for row in missing], progress=progress)
            kept.update(zip(missing, vectors.astype(np.float16), strict=True))
            with replacing(path) as scratch, scratch.open("wb") as file:
                np.savez(file, rows=np.array(list(kept)), vectors=np.array(list(kept.values())))
            self.computed += len(missing)
        return np.array([kept[row] for row in texts], dtype=np.float32)
