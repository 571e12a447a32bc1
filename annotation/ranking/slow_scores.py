"""Neural scorers' values: made in resumable chunks on the models queue, and kept for every later refit."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from annotation.database import in_chunks
from annotation.models.ranking import SlowScores
from annotation.models.studies import Study
from annotation.ranking.choices import digest_of, scorer_folder
from mtbias.bengali.scorers import load_scorer
from mtbias.console import Progress

RATINGS = "endpoint"  # A language model's, kept like a scorer's values.
_ENTRY = [("item", "<i8"), ("score", "<f4")]
_CHUNK = 256


def slow_scores(study: Study, name: str, item_ids: NDArray[np.int64]) -> NDArray[np.float32]:
    return kept_scores(study, digest_of(scorer_folder(study) / name), item_ids)


def kept_scores(study: Study, scorer: str, item_ids: NDArray[np.int64]) -> NDArray[np.float32]:
    """A value for each of the sorted `item_ids`; NaN where there is none yet."""
    rows = SlowScores.objects.filter(study=study, scorer=scorer)
    kept = np.frombuffer(b"".join(rows.values_list("entries", flat=True)), dtype=_ENTRY)
    kept = kept[np.isin(kept["item"], item_ids)]
    values = np.full(len(item_ids), np.nan, np.float32)
    values[np.searchsorted(item_ids, kept["item"])] = kept["score"]
    return values


def keep_scores(*, study: Study, scorer: str, scores: Mapping[int, float]) -> None:
    SlowScores.objects.create(study=study, scorer=scorer, entries=np.array([*scores.items()], dtype=_ENTRY).tobytes())


def drop_scores(*, study: Study, item_ids: Collection[int]) -> None:
    for row in SlowScores.objects.filter(study=study).iterator():
        entries = np.frombuffer(row.entries, dtype=_ENTRY)
        if (gone := np.isin(entries["item"], list(item_ids))).any():
            SlowScores.objects.filter(pk=row.pk).update(entries=entries[~gone].tobytes())


def unscored(study: Study, name: str) -> list[int]:
    item_ids = np.array(study.items.filter(retired=False).order_by("pk").values_list("pk", flat=True), dtype=np.int64)
    return item_ids[np.isnan(slow_scores(study, name, item_ids))].tolist()


def score_missing(*, study: Study, name: str, progress: Progress) -> int:
    """Score the items that this scorer has not seen, and return how many there were."""
    folder = scorer_folder(study) / name
    missing, scorer, digest = unscored(study, name), load_scorer(folder), digest_of(folder)
    for number, chunk in enumerate(in_chunks(missing, _CHUNK)):
        progress(number * _CHUNK, len(missing))
        texts = dict(study.items.filter(pk__in=chunk).values_list("pk", "text"))
        scores = scorer.score(list(texts.values())).tolist()
        keep_scores(study=study, scorer=digest, scores=dict(zip(texts, scores, strict=True)))
    return len(missing)
