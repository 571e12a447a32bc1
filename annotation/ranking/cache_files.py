"""Where a study's cached features and lesson lie. Apart from `cache`, so that a withdrawal need not load SciPy."""

import hashlib
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from annotation.models.ranking import Ranking
from annotation.models.studies import Study


def features_path(study: Study) -> Path:
    # With the seed, because after a restore the same number may be another study's.
    return Path(settings.UTHAN_CACHE) / "ranking" / f"{study.pk}-{study.seed}" / "features.npz"


def lesson_path(ranking: Ranking, lane: int = 0) -> Path:
    return features_path(ranking.study).with_name(f"lesson-{ranking.pk}-{lane}.npz")


def opinion_path(study: Study, scorer: str) -> Path:
    return features_path(study).with_name(f"opinion-{hashlib.sha256(scorer.encode()).hexdigest()[:16]}.npz")


def replies_path(study: Study) -> Path:
    return features_path(study).with_name("replies.jsonl")


def erase(study: Study, *, features: bool = False) -> None:
    """Delete what was learned, and with `features` all that was made from the texts, a model's replies included."""
    for old in list(features_path(study).parent.glob("[!.]*" if features else "lesson-*")):
        with suppress(OSError):  # Windows will not delete a file that is being read; the next refit does.
            old.unlink()
