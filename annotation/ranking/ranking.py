"""Ranking a study: its scorers' opinions, blended with what its labels teach, apart for each thing that it seeks."""

import numpy as np
from django.db.models import Max
from numpy.typing import NDArray

from annotation.models.ranking import Aim, Ranking, Seeks
from annotation.models.studies import Study
from annotation.ranking import cache, choices
from annotation.ranking.aims import lanes_of
from annotation.ranking.jobs import goals_of
from annotation.ranking.labels import label_shares, mark_shares
from annotation.ranking.opinions import Opinion, hinted, opinion_of
from annotation.ranking.slow_scores import RATINGS, kept_scores
from annotation.ranking.standings import ENTRY, store_ranking
from mtbias.bengali.asking import moved_by
from mtbias.bengali.prompts import MOST_BEST
from mtbias.bengali.ranker import Ranker, best_first, in_turn
from mtbias.console import Progress, no_progress


def rank_study(*, study: Study, progress: Progress = no_progress) -> Ranking:
    """Store a new ranking of every item. Only one may run at a time for a study: start it as a job."""
    # Read first: an answer that arrives while this runs then counts towards the next refit.
    last_answer = study.answers.aggregate(last=Max("pk"))["last"] or 0
    goals, aim = goals_of(study), Aim.of(study)
    items = cache.ranked_items(study)
    item_ids, is_open = np.ascontiguousarray(items["id"]), items["needs"] > 0
    features, groups = cache.study_features(study, items, progress)
    progress(len(items) * 9 // 10, len(items))

    lanes = lanes_of(study, aim)
    names = dict.fromkeys(name for lane in lanes for name in lane.scorers)
    opinions = {name: opinion_of(study, name, items, features) for name in names}
    hints = {choices.HINTS: hinted(aim, items, features)} if aim.seeds or aim.words else {}
    blends = [{name: opinions[name] for name in lane.scorers} | hints for lane in lanes]
    rankers = [Ranker(features, [one.values for one in blend.values()]) for blend in blends]
    labelled, labels = _labels(study, item_ids, [lane.seeks for lane in lanes], rankers)
    ranked = [ranker.refit(labelled[own >= 0], own[own >= 0]) for ranker, own in zip(rankers, labels, strict=True)]

    scores = [one.scores for one in ranked]
    shortlist = item_ids[is_open][best_first(scores[0][is_open])[:MOST_BEST]]
    if aim.consulted and len(items):
        scores[0] = moved_by(scores[0], kept_scores(study, RATINGS, item_ids), float(np.ptp(scores[0])) or 1)
    entries = np.empty(len(items), dtype=ENTRY)
    entries["item"], entries["group"] = item_ids, groups
    order = None
    if len(lanes) == 1:
        entries["score"] = np.clip(scores[0], -3e38, 3e38)
    else:
        entries["score"] = 1 - in_turn(scores) / max(len(items), 1)
        # Turns are taken among the open items alone, or a lane whose best are all answered would lose its turns.
        order = in_turn([np.where(is_open, own, -np.inf) for own in scores])
    ranking = store_ranking(
        study=study,
        entries=entries,
        is_open=is_open,
        order=order,
        signature=_signature(blends, len(labelled), aim),
        lanes=[
            {"seeks": lane.seeks, "slopes": dict(zip(blend, one.slopes.tolist(), strict=True))}
            | {"lesson_scale": one.lesson_scale}
            for lane, blend, one in zip(lanes, blends, ranked, strict=True)
        ],
        shortlist=shortlist.tolist(),
        labels=len(labelled),
        answers=study.answers.filter(counted=True, pk__lte=last_answer).count(),
        last_item=int(item_ids.max(initial=0)),
        last_answer=last_answer,
        goals=goals,
    )
    cache.save_lessons(ranking, [one.lesson for one in ranked])
    progress(len(items), len(items))
    return ranking


def _labels(
    study: Study, item_ids: NDArray[np.int64], sought: list[Seeks], rankers: list[Ranker]
) -> tuple[NDArray[np.intp], list[NDArray[np.float64]]]:
    """The rows that have a label, and for each lane the share of people who found there what it seeks, or NaN."""
    shares = {} if choices.judges_translations(study) else label_shares(study)
    rows = np.flatnonzero(np.isin(item_ids, np.fromiter(shares, dtype=np.int64)))
    finds = np.array([shares[item] for item in item_ids[rows].tolist()])
    if sought == [Seeks.ANY] or not len(rows):
        return rows, [finds] * len(sought)
    sayings = mark_shares(study, "stereotype")
    saying = np.array([sayings.get(item, np.nan) for item in item_ids[rows].tolist()])
    # Where nobody said which kind a find is, it teaches the lane that thought most of it, and no other.
    places = [np.argsort(best_first(ranker.refit([], []).scores))[rows] for ranker in rankers]
    unsaid, keenest = np.isnan(saying), np.argmin(places, axis=0)
    return rows, [
        np.where(
            unsaid,
            np.where((keenest == lane) | (finds == 0), finds, np.nan),
            finds * (saying if seeks == Seeks.STEREOTYPES else 1 - saying),
        )
        for lane, seeks in enumerate(sought)
    ]


def _signature(blends: list[dict[str, Opinion]], labels: int, aim: Aim) -> str:
    learned = [f"learned|labels:{labels}"] if labels else []
    lanes = [[*(one.signature for one in blend.values()), *learned] for blend in blends]
    lanes[0] += filter(None, [aim.consulted])
    return " in turn with ".join(" + ".join(lane) for lane in lanes)
