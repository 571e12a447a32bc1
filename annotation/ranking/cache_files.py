"""Where a study's cached features and lesson lie. Apart from `cache`, so that a withdrawal need not load SciPy."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from annotation.models.ranking import Ranking
from annotation.models.studies import Study


def features_path(study: Study) -> Path:
    # With the seed, because after a restore the same number may be another study's.
    return Path(settings.UTHAN_CACHE) / "ranking" / f"{study.pk}-{study.seed}" / "features.npz"


def lesson_path(ranking: Ranking) -> Path:
    return features_path(ranking.study).with_name(f"lesson-{ranking.pk}.npz")


def erase(study: Study, *, features: bool = False) -> None:
    """Delete what was learned, and with `features` what was made from the texts."""
    path = features_path(study)
    for old in [*path.parent.glob("lesson-*"), *([path] if features else [])]:
        with suppress(OSError):  # Windows will not delete a file that is being read; the next refit does.
            old.unlink()
