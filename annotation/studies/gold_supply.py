"""Whether a study has gold enough for the pace that it asks for."""

from typing import NamedTuple

from django.db.models import Count

from annotation.models.studies import Study
from annotation.records.gold import IS_GOLD, outdated_gold

_USUAL_WORK = 100


class Supply(NamedTuple):
    gold: int
    lasts: int
    """For how many of one person's items."""
    lacking: int


def gold_supply(study: Study) -> Supply | None:
    """Against what the busiest person has done, or a usual share of work if that is more."""
    if not (every := study.gold_every):
        return None
    served = study.items.filter(retired=False).exclude(wanted=0)
    gold = served.filter(IS_GOLD).exclude(gold__in=outdated_gold(study)).count()
    done = study.answers.filter(fresh=True).values("participant").annotate(n=Count("pk")).order_by("-n")
    work = min(max(done.values_list("n", flat=True).first() or 0, _USUAL_WORK), served.count())
    return Supply(gold, gold * every, max(max(work // every, 1) - gold, 0))
