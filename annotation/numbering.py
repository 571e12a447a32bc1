"""Numbers that leave the server, on phones, cards and datasets, are given out once, even across a restore.

A backup knows nothing of the numbers given out after it was made. So a restore lays a floor under each series: above
the backup, above the data that it replaces, and above a gap for what a lost laptop may have given out.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from django.db.models import Max

from annotation.models.studies import Study

VERSIONS = "version"
RELEASES = "release"


class Series(NamedTuple):
    name: str
    last: int
    gap: int
    """How many numbers a restore passes over, at least."""


Lister = Callable[[Study], Iterator[Series]]
_LISTERS: list[Lister] = []


def numbers_given(lister: Lister) -> Lister:
    """Register how to list a feature's series in a study."""
    _LISTERS.append(lister)
    return lister


def next_number(*, study: Study, series: str, last: int) -> int:
    """What follows `last`. Call it under the lock that keeps two callers from taking one number."""
    floor = study.floors.filter(series=series).values_list("number", flat=True).first()
    return max(last, floor or 0) + 1


def was_restored(study: Study) -> bool:
    """Whether phones may name invites, sessions and versions that the study has lost."""
    return study.floors.exists()


def series_of(study: Study) -> dict[str, Series]:
    floors = dict(study.floors.values_list("series", "number"))
    listed = [series for lister in _LISTERS for series in lister(study)]
    return {series.name: series._replace(last=max(series.last, floors.get(series.name, 0))) for series in listed}


def lay_floors(*, study: Study, replaced: Mapping[str, Series]) -> None:
    """For a study that has just been restored. `replaced` is `series_of` the data that it replaced, if any."""
    for name, series in series_of(study).items():
        last = max(series.last, replaced[name].last if name in replaced else 0)
        # Round, so that people see the jump for what it is.
        floor = math.ceil((max(last, 1) + series.gap) / 10) * 10 if series.gap else last
        study.floors.update_or_create(series=name, defaults={"number": floor})


@numbers_given
def _versions_and_releases(study: Study) -> Iterator[Series]:
    yield Series(VERSIONS, study.version, gap=90)
    # No record names a release, and its number is cited, so it does not jump whenever a study moves to a server.
    yield Series(RELEASES, study.releases.aggregate(last=Max("number"))["last"] or 0, gap=0)
