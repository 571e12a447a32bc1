"""The probe in a study: its say on the stereotypes scorer's best items, made on the models queue and kept."""

import hashlib

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from annotation.installation import check_model_allowed
from annotation.models.ranking import SlowScores
from annotation.models.studies import Study
from annotation.ranking import cache
from annotation.ranking.slow_scores import keep_scores, kept_scores
from mtbias.bengali.asking import moved_by
from mtbias.bengali.features import Features
from mtbias.bengali.probe import WORTH, Probe
from mtbias.bengali.ranker import best_first
from mtbias.bengali.scorers import PROBE, PROBE_BEST, probe_model
from mtbias.bengali.stereotypes import stereotype_scorer
from mtbias.console import Progress, no_progress


def probed_opinion(study: Study, items: NDArray[np.void], features: Features) -> tuple[str, NDArray[np.float64]]:
    """The signature, and a value for every item. One that the probe has not seen keeps the first stage's."""
    key, ratings = _kept(study, items["id"])
    made = f"{PROBE}:{probe_model()}{key.removeprefix(_prefix())}|best:{np.isfinite(ratings).sum()}"
    return f"{made}|of:{stereotype_scorer().signature}", moved_by(_first(study, items, features), ratings, WORTH)


def is_due(study: Study) -> bool:
    """Whether an item that the probe has not seen stands among the best."""
    item_ids, _ = _best(study)
    return bool(np.isnan(_kept(study, np.sort(item_ids))[1]).any())


def probe_best(*, study: Study, progress: Progress) -> int:
    """Rate all of the best items afresh, since the probe also learns from them, and return how many there were."""
    check_model_allowed(probe_model())
    probe, (item_ids, scores) = Probe(), _best(study)
    in_order = np.sort(item_ids)
    texts = dict(zip(in_order.tolist(), cache.column_of(study, "text", in_order), strict=True))
    ratings = probe.rate([texts[item] for item in item_ids.tolist()], scores.tolist(), progress=progress)
    key = f"{_prefix()}@{probe.encoder.model.revision[:12]}|{probe.encoder.runtime}"
    with transaction.atomic():
        SlowScores.objects.filter(study=study, scorer__startswith=f"{PROBE}:").delete()
        keep_scores(study=study, scorer=key, scores=dict(zip(item_ids.tolist(), ratings.tolist(), strict=True)))
    return len(item_ids)


def _best(study: Study) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    items = cache.ranked_items(study)
    scores = _first(study, items, cache.study_features(study, items, no_progress)[0])
    rows = best_first(scores)[:PROBE_BEST]
    return items["id"][rows], scores[rows]


def _first(study: Study, items: NDArray[np.void], features: Features) -> NDArray[np.float32]:
    scorer = stereotype_scorer()
    return cache.kept_opinion(
        study, PROBE, scorer.signature, items, lambda: scorer.among(features).score_features(features)
    )


def _kept(study: Study, item_ids: NDArray[np.int64]) -> tuple[str, NDArray[np.float32]]:
    rows = SlowScores.objects.filter(study=study, scorer__startswith=_prefix())
    key = rows.values_list("scorer", flat=True).first() or _prefix()
    return key, kept_scores(study, key, item_ids)


def _prefix() -> str:
    """The key of kept ratings goes on with the model's revision, which only a worker that has loaded it knows."""
    return f"{PROBE}:{hashlib.sha256(repr((probe_model(), stereotype_scorer().signature)).encode()).hexdigest()[:16]}"
