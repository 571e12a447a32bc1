"""Which decisions stand: a researcher's latest, or else the one that was returned from a second round."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.database import in_chunks
from annotation.design.pooling import Pool
from annotation.models.items import Item
from annotation.models.quality import Decision
from annotation.records.gold import follow_decisions


class Decided(NamedTuple):
    """One question's decisions, as votes in today's export values, by item."""

    own: dict[int, str]
    returned: dict[int, str]

    @property
    def standing(self) -> dict[int, str]:
        return self.returned | self.own


def decided_in(pool: Pool, decisions: QuerySet[Decision]) -> dict[str, Decided]:
    """For every question, by today's name."""
    found = {name: Decided({}, {}) for name in pool.questions}
    rows = decisions.order_by("pk").values_list("item", "question", "version", "value", "returned")
    for item, name, version, value, returned in rows:
        if asked := pool.named(name, version):
            votes = found[asked.name].returned if returned else found[asked.name].own
            if value:
                votes[item] = asked.today(value, version)
            else:
                votes.pop(item, None)
    return found


def set_on_items(column: str, values: Mapping[int, str]) -> None:
    items = defaultdict(list)
    for item, value in values.items():
        items[value].append(item)
    for value, ids in items.items():
        for chunk in in_chunks(ids):
            Item.objects.filter(pk__in=chunk).update(**{column: value})


def refresh_decisions(pool: Pool, item_ids: list[int]) -> None:
    """Put on these items the decision that stands on the first question. Recount them afterwards."""
    for chunk in in_chunks(item_ids) if pool.first else ():
        first, *_ = decided_in(pool, Decision.objects.filter(item__in=chunk)).values()
        set_on_items("decision", dict.fromkeys(chunk, "") | first.standing)
        follow_decisions(next(iter(pool.questions.values())), chunk)
