"""Neural scorers' values: made in resumable chunks on the models queue, and kept for every later refit."""

import numpy as np
from numpy.typing import NDArray

from annotation.database import in_chunks
from annotation.models.ranking import SlowScores
from annotation.models.studies import Study
from annotation.ranking.choices import digest_of, scorer_folder
from mtbias.bengali.scorers import load_scorer
from mtbias.console import Progress

_ENTRY = [("item", "<i8"), ("score", "<f4")]
_CHUNK = 256


def slow_scores(study: Study, name: str, item_ids: NDArray[np.int64]) -> NDArray[np.float32]:
    """A value for each of the sorted `item_ids`; NaN where there is none yet."""
    rows = SlowScores.objects.filter(study=study, scorer=digest_of(scorer_folder(study) / name))
    kept = np.frombuffer(b"".join(rows.values_list("entries", flat=True)), dtype=_ENTRY)
    kept = kept[np.isin(kept["item"], item_ids)]
    values = np.full(len(item_ids), np.nan, np.float32)
    values[np.searchsorted(item_ids, kept["item"])] = kept["score"]
    return values


def unscored(study: Study, name: str) -> list[int]:
    item_ids = np.array(study.items.order_by("pk").values_list("pk", flat=True), dtype=np.int64)
    return item_ids[np.isnan(slow_scores(study, name, item_ids))].tolist()


def score_missing(*, study: Study, name: str, progress: Progress) -> int:
    """Score the items that this scorer has not seen, and return how many there were."""
    folder = scorer_folder(study) / name
    missing, scorer, digest = unscored(study, name), load_scorer(folder), digest_of(folder)
    for number, chunk in enumerate(in_chunks(missing, _CHUNK)):
        progress(number * _CHUNK, len(missing))
        texts = dict(study.items.filter(pk__in=chunk).values_list("pk", "text"))
        entries = np.array(list(zip(texts, scorer.score(list(texts.values())), strict=True)), dtype=_ENTRY)
        SlowScores.objects.create(study=study, scorer=digest, entries=entries.tobytes())
    return len(missing)
