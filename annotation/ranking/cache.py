"""Files that make a refit fast. Any of them may be missing or damaged, and is then made again."""

from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from annotation.database import in_chunks
from annotation.models.items import Item
from annotation.models.ranking import Ranking
from annotation.models.studies import Study
from annotation.ranking.cache_files import erase, features_path, lesson_path
from mtbias.atomic import replacing
from mtbias.bengali.default import lexicon_digest
from mtbias.bengali.features import VERSION, Features, extract
from mtbias.bengali.linear import LinearModel
from mtbias.console import Progress
from mtbias.text.near_copies import group_tokens
from mtbias.text.tokens import tokenize

_UNREADABLE = (OSError, ValueError, LookupError, EOFError, BadZipFile)


def study_features(study: Study, item_ids: NDArray[np.int64], progress: Progress) -> tuple[Features, NDArray[np.int32]]:
    """The features and near-copy groups of exactly these items, in order."""
    path = features_path(study)
    made_by = f"{VERSION}:{lexicon_digest()}"
    try:
        with np.load(path, allow_pickle=False) as saved:
            if str(saved["made_by"]) == made_by and np.array_equal(saved["item_ids"], item_ids):
                return Features.from_arrays(saved), saved["groups"]
    except _UNREADABLE:
        pass
    tokens = tokenize(_texts(study, item_ids, progress))
    features, groups = extract(tokens), group_tokens(tokens)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        np.savez(scratch, allow_pickle=False, made_by=made_by, item_ids=item_ids, groups=groups, **features.arrays())
    return features, groups


def save_lesson(ranking: Ranking, model: LinearModel | None) -> None:
    erase(ranking.study)
    if model:
        with replacing(lesson_path(ranking)) as scratch:
            model.save(scratch)


def load_lesson(ranking: Ranking) -> LinearModel | None:
    try:
        return LinearModel.load(lesson_path(ranking))
    except _UNREADABLE:
        return None


def _texts(study: Study, item_ids: NDArray[np.int64], progress: Progress) -> list[str]:
    texts: list[str] = []
    for chunk in in_chunks(item_ids.tolist(), 10_000):
        found = dict(Item.objects.filter(study=study, pk__range=(chunk[0], chunk[-1])).values_list("pk", "text"))
        texts += [found.get(pk, "") for pk in chunk]
        # Reading is about a third of the work.
        progress(len(texts) // 3, len(item_ids))
    return texts
