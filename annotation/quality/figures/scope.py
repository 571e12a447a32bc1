"""Which items the random sample speaks for, when some people are not shown them all (rule 7)."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from annotation.models.items import Item
from annotation.models.ranking import Limits
from annotation.models.studies import Study
from annotation.quality.figures.prevalence import leading_run
from annotation.quality.progress import sampled_from
from annotation.ranking.limits import LATIN, OBSCENE, offered, within
from mtbias.messages import Message


class Scope(NamedTuple):
    without: list[str]
    items: QuerySet[Item]
    sample: list[int]


def sample_scope(study: Study, seen: Collection[int], seen_earlier: Collection[int] = ()) -> Scope:
    """The widest set of items whose sample is at least half as large as any.

    Someone who is spared some items walks the permutation of the rest, and so draws a random sample of the rest alone.
    The choice looks at how many items were seen, and never at their labels. The sample may also begin where that of
    `seen_earlier` ends, since any stretch of a random order is as random as its start.
    """
    stored = Limits.objects.filter(Q(participant__study=study) | Q(phone__study=study))
    limits = {(), tuple(offered(study)), *map(tuple, stored.values_list("without", flat=True).distinct())}
    # People with different limits have still all drawn from the items that none of them is spared.
    limits.add(tuple(sorted({name for without in limits for name in without})))
    scopes = []
    for without in sorted(limits, key=lambda one: (len(one), one)):
        items = within(sampled_from(study), without)
        permutation = items.order_by("draw", "pk").values_list("pk", flat=True)
        starts = {0, len(leading_run(permutation.iterator(5000), seen_earlier)) if seen_earlier else 0}
        runs = (leading_run(permutation[start:].iterator(5000), seen) for start in sorted(starts))
        scopes.append(Scope(list(without), items, max(runs, key=len)))
    longest = max(len(scope.sample) for scope in scopes)
    return next(scope for scope in scopes if 2 * len(scope.sample) >= longest)


def speaks_for_text(speaks_for: Mapping[str, Any]) -> Message:
    """`speaks_for` has a scope's `without`, and the number of its `items`."""
    without, n = set(speaks_for["without"]), speaks_for["items"]
    if without == {LATIN, OBSCENE}:
        return Message("This speaks only for the {n:,} item(s) that are neither in Latin letters nor obscene.", n=n)
    if without == {LATIN}:
        return Message("This speaks only for the {n:,} item(s) that are not in Latin letters.", n=n)
    if without == {OBSCENE}:
        return Message("This speaks only for the {n:,} item(s) that are not obscene.", n=n)
    return Message("This speaks for all {n:,} item(s).", n=n)
