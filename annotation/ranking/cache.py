"""Files that make a refit fast. Any of them may be missing or damaged, and is then made again."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from annotation.database import in_chunks
from annotation.models.items import Item
from annotation.models.ranking import Ranking
from annotation.models.studies import Study
from annotation.ranking.cache_files import erase, features_path, lesson_path, opinion_path
from mtbias import __version__
from mtbias.atomic import replacing
from mtbias.bengali.default import lexicon_digest
from mtbias.bengali.features import VERSION, Features, read
from mtbias.bengali.linear import LinearModel
from mtbias.bengali.parts import grammar_text
from mtbias.console import Progress, no_progress
from mtbias.text.near_copies import group_tokens
from mtbias.text.tokens import tokenize

_ITEM = [("id", np.int64), ("revision", np.int64), ("needs", np.int32), ("outside", np.float64)]
_UNREADABLE = (OSError, ValueError, LookupError, EOFError, BadZipFile)


def ranked_items(study: Study) -> NDArray[np.void]:
    """The items that a ranking holds, by id."""
    rows = study.items.filter(batch__complete=True, retired=False).order_by("pk")
    return np.fromiter(rows.values_list("pk", "revision", "needs", "outside_score").iterator(10_000), dtype=_ITEM)


def study_features(study: Study, items: NDArray[np.void], progress: Progress) -> tuple[Features, NDArray[np.int32]]:
    """The features and near-copy groups of exactly these items, as they read at these revisions, in order."""
    path, stamp = features_path(study), _stamp(items, f"{VERSION}:{lexicon_digest()}:{grammar_text()}")
    try:
        with np.load(path, allow_pickle=False) as saved:
            if str(saved["stamp"]) == stamp:
                return Features.from_arrays(saved), saved["groups"]
    except _UNREADABLE:
        pass
    texts = list(column_of(study, "text", items["id"], progress))
    groups, features = group_tokens(tokenize(texts)), read(texts)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        np.savez(scratch, allow_pickle=False, stamp=stamp, groups=groups, **features.arrays())
    return features, groups


def kept_opinion(
    study: Study, name: str, signature: str, items: NDArray[np.void], work_out: Callable[[], NDArray[np.float64]]
) -> NDArray[np.float32]:
    """A scorer's values, which change with the items and not with their labels."""
    path, stamp = opinion_path(study, name), _stamp(items, signature)
    try:
        with np.load(path, allow_pickle=False) as saved:
            if str(saved["stamp"]) == stamp:
                return saved["values"]
    except _UNREADABLE:
        pass
    values = work_out().astype(np.float32)
    with replacing(path) as scratch:
        np.savez(scratch, allow_pickle=False, stamp=stamp, values=values)
    return values


def save_lessons(ranking: Ranking, models: Sequence[LinearModel | None]) -> None:
    erase(ranking.study)
    for lane, model in enumerate(models):
        if model:
            with replacing(lesson_path(ranking, lane)) as scratch:
                model.save(scratch)


def load_lesson(ranking: Ranking, lane: int = 0) -> LinearModel | None:
    try:
        return LinearModel.load(lesson_path(ranking, lane))
    except _UNREADABLE:
        return None


def column_of(study: Study, name: str, item_ids: NDArray[np.int64], progress: Progress = no_progress) -> Iterator[str]:
    """For each of the sorted `item_ids`; empty for an item that has gone since."""
    done = 0
    for chunk in in_chunks(item_ids.tolist(), 10_000):
        found = dict(Item.objects.filter(study=study, pk__range=(chunk[0], chunk[-1])).values_list("pk", name))
        yield from (found.get(pk, "") for pk in chunk)
        # Reading is about a third of the work.
        progress((done := done + len(chunk)) // 3, len(item_ids))


def _stamp(items: NDArray[np.void], made_by: str) -> str:
    which = items["id"].tobytes() + items["revision"].tobytes()
    return hashlib.sha256(f"{__version__}:{made_by}".encode() + which).hexdigest()
