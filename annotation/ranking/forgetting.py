"""Erasing what ranking has kept of some items' words, after they are redacted."""

from collections.abc import Collection
from functools import partial

from django.db import transaction

from annotation.models.studies import Study
from annotation.ranking import cache_files
from annotation.ranking.jobs import request_ranking


def forget_texts(*, study: Study, item_ids: Collection[int]) -> None:
    """Erase the features, lessons, scores and model's replies that came of these items' words, and rank again.

    Scorers that were trained on the study's labels are `annotation.sourcing.unlearning`'s to erase.
    """
    from annotation.ranking.slow_scores import drop_scores

    drop_scores(study=study, item_ids=item_ids)
    # Erased at once: the ranking may wait for a worker, or fail.
    transaction.on_commit(partial(cache_files.erase, study, features=True))
    if study.rankings.exists():
        request_ranking(study=study)
