"""The sentences of a corpus that a scorer puts highest: how the classifier and the FSB scorer find text."""

import hashlib
import heapq

import numpy as np
from numpy.typing import NDArray

from mtbias.atomic import replacing
from mtbias.bengali.methods.corpus import Corpus
from mtbias.bengali.methods.findings import Findings, Found
from mtbias.bengali.methods.settings import PickSettings
from mtbias.bengali.scorers import Scorer
from mtbias.console import Progress, no_progress
from mtbias.text.keys import matching_key

_AT_ONCE = 250  # Few enough for a slow model to report progress, and so notice a cancellation.


def pick_highest(
    corpus: Corpus, scorer: Scorer, settings: PickSettings, *, progress: Progress = no_progress
) -> Findings:
    """Scores are kept for each chunk, so a run that was stopped goes on from the last whole one."""
    folder = corpus.folder / f"scores-{hashlib.sha256(scorer.signature.encode()).hexdigest()[:16]}"
    folder.mkdir(exist_ok=True)
    best: dict[str, tuple[float, int, str]] = {}
    done = 0
    for chunk in range(corpus.chunks):
        rows, path = corpus.chunk(chunk), folder / f"{chunk:06}.npy"
        if not path.exists():
            parts: list[NDArray[np.float32]] = []
            for start in range(0, len(rows), _AT_ONCE):
                progress(done + start, corpus.sentences)
                parts.append(scorer.score([text for _, text in rows[start : start + _AT_ONCE]]))
            with replacing(path) as scratch, scratch.open("wb") as file:
                np.save(file, np.concatenate(parts))
        for (row, text), score in zip(rows, np.load(path, allow_pickle=False).tolist(), strict=True):
            best.setdefault(matching_key(text), (score, row, text))
        best = dict(heapq.nlargest(settings.count, best.items(), key=lambda entry: entry[1][0]))
        progress(done := done + len(rows), corpus.sentences)
    found = [Found(text, {"score": round(score, 4), "row": row}) for score, row, text in best.values()]
    method = scorer.signature.partition("|")[0]
    method = method if method in ("classifier", "fsb") else "scorer"
    return Findings(method, scorer.signature, settings, found, {"sentences": corpus.sentences}, corpus.warnings)
