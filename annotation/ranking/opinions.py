"""Each scorer's value for every item of a study."""

import hashlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.models.ranking import Aim
from annotation.models.studies import Study
from annotation.ranking import cache, choices
from annotation.ranking.probing import probed_opinion
from annotation.ranking.slow_scores import slow_scores
from mtbias.bengali.default import FeatureScorer
from mtbias.bengali.features import Features
from mtbias.bengali.hints import Words, likeness
from mtbias.bengali.scorers import read_manifest


class Opinion(NamedTuple):
    signature: str
    values: NDArray[Any]  # NaN where it has none.


def quick_scorer(study: Study, name: str) -> FeatureScorer:
    scorer = choices.load_choice(study, name)
    assert isinstance(scorer, FeatureScorer)
    return scorer


def opinion_of(study: Study, name: str, items: NDArray[np.void], features: Features) -> Opinion:
    if name == choices.OUTSIDE:
        return Opinion(name, items["outside"])
    if choices.is_probe(study, name):
        return Opinion(*probed_opinion(study, items, features))
    if choices.is_slow(study, name):
        manifest = read_manifest(choices.scorer_folder(study) / name)
        return Opinion(manifest.get("signature", name), slow_scores(study, name, items["id"]))
    scorer = quick_scorer(study, name)
    values = cache.kept_opinion(
        study, name, scorer.signature, items, lambda: scorer.among(features).score_features(features)
    )
    return Opinion(scorer.signature, values)


def hinted(aim: Aim, items: NDArray[np.void], features: Features) -> Opinion:
    """Likeness to the seed sentences, and 1 more for an item with any of the words."""

    def work_out() -> NDArray[np.float64]:
        values = likeness(aim.seeds, features)
        if aim.words:
            values += Words(aim.words).in_each(cache.column_of(aim.study, "search", items["id"]))
        return values

    digest = hashlib.sha256(repr((aim.seeds, aim.words)).encode()).hexdigest()[:8]
    signature = f"hints:{digest}|seeds:{len(aim.seeds)}|words:{len(aim.words)}"
    return Opinion(signature, cache.kept_opinion(aim.study, choices.HINTS, signature, items, work_out))
