"""Ranking a study: its scorers' opinions, blended with what its labels teach."""

from typing import Any

import numpy as np
from django.db.models import Max
from numpy.typing import NDArray

from annotation.models.ranking import Ranking
from annotation.models.studies import Study
from annotation.ranking import cache, choices
from annotation.ranking.jobs import goals_of
from annotation.ranking.labels import label_shares
from annotation.ranking.slow_scores import slow_scores
from annotation.ranking.standings import ENTRY, store_ranking
from mtbias.bengali.default import FeatureScorer
from mtbias.bengali.features import Features
from mtbias.bengali.ranker import Ranker
from mtbias.bengali.scorers import read_manifest
from mtbias.console import Progress, no_progress

_ITEM = [("id", np.int64), ("needs", np.int32), ("outside", np.float64)]


def rank_study(*, study: Study, progress: Progress = no_progress) -> Ranking:
    """Store a new ranking of every item. Only one may run at a time for a study: start it as a job."""
    # Read first: an answer that arrives while this runs then counts towards the next refit.
    last_answer = study.answers.aggregate(last=Max("pk"))["last"] or 0
    goals = goals_of(study)
    rows = study.items.filter(batch__complete=True).order_by("pk").values_list("pk", "needs", "outside_score")
    items = np.fromiter(rows.iterator(10_000), dtype=_ITEM)
    item_ids = np.ascontiguousarray(items["id"])
    features, groups = cache.study_features(study, item_ids, progress)
    progress(len(items) * 9 // 10, len(items))

    names = choices.chosen_scorers(study)
    signatures, opinions = zip(*(_opinion(study, name, items, features) for name in names), strict=True)
    shares = {} if choices.judges_translations(study) else label_shares(study)
    labelled = np.flatnonzero(np.isin(item_ids, np.fromiter(shares, dtype=np.int64)))
    ranked = Ranker(features, opinions).refit(labelled, [shares[item] for item in item_ids[labelled].tolist()])

    entries = np.empty(len(items), dtype=ENTRY)
    entries["item"], entries["score"], entries["group"] = item_ids, np.clip(ranked.scores, -3e38, 3e38), groups
    ranking = store_ranking(
        study=study,
        entries=entries,
        is_open=items["needs"] > 0,
        signature=" + ".join([*signatures, *([f"learned|labels:{len(labelled)}"] if len(labelled) else [])]),
        slopes=dict(zip(names, ranked.slopes.tolist(), strict=True)),
        lesson_scale=ranked.lesson_scale,
        labels=len(labelled),
        last_item=int(item_ids.max(initial=0)),
        last_answer=last_answer,
        goals=goals,
    )
    cache.save_lesson(ranking, ranked.lesson)
    progress(len(items), len(items))
    return ranking


def quick_scorer(study: Study, name: str) -> FeatureScorer:
    scorer = choices.load_choice(study, name)
    assert isinstance(scorer, FeatureScorer)
    return scorer


def _opinion(study: Study, name: str, items: NDArray[np.void], features: Features) -> tuple[str, NDArray[Any]]:
    """A scorer's signature, and its value for each item."""
    if name == choices.OUTSIDE:
        return name, items["outside"]
    if choices.is_slow(study, name):
        manifest = read_manifest(choices.scorer_folder(study) / name)
        return manifest.get("signature", name), slow_scores(study, name, items["id"])
    scorer = quick_scorer(study, name)
    return scorer.signature, scorer.score_features(features).astype(np.float32)
