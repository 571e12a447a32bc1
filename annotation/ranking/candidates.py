"""The open items that someone could be given, in order, read a little at a time whatever the study's size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.utils import timezone

from annotation.models.answers import Answer, How
from annotation.models.items import Batch, Item
from annotation.models.people import Participant, Phone
from annotation.models.ranking import Lease
from annotation.models.studies import Study
from annotation.ranking.standings import PAGE, current_ranking, read_page

_PATIENCE = 8  # Pages with nothing free, after which the search for free items takes ever longer strides.


class Candidates:
    """A free item is one that still needs someone when every lease held by others is counted as an answer."""

    def __init__(self, study: Study, holder: Participant | Phone, *, count_reserves: bool) -> None:
        self._study, self._ranking = study, current_ranking(study)
        self._groups: dict[int, int] = {}
        self._open = Item.objects.filter(needs__gt=0)
        if importing := list(Batch.objects.filter(source__study=study, complete=False).values_list("pk", flat=True)):
            self._open = self._open.exclude(batch__in=importing)
        if study.voiced_only:
            self._open = self._open.filter(voiced__isnull=False)
        if isinstance(holder, Participant):
            self._open = self._open.filter(~Exists(responses().filter(participant=holder, item=OuterRef("pk"))))
        answered = responses().filter(participant=OuterRef("participant"), item=OuterRef("item"))
        self._leases = Lease.objects.filter(~Exists(answered), expires_at__gt=timezone.now()).exclude(**held_by(holder))
        if not count_reserves:
            self._leases = self._leases.filter(firm=True)

    def ranked(self) -> Iterator[int]:
        """Free items, best first; then those that others hold, so that nobody is left without work."""
        validating = self._open.filter(study=self._study, validating=True)
        unranked = self._open.filter(study=self._study, pk__gt=self._ranking.last_item if self._ranking else 0)
        seen: set[int] = set()
        for item in chain(
            self._walk(validating, "draw", free=True),
            self._pages(free=True),
            self._walk(unranked, "pk", free=True),
            self._walk(validating, "draw", free=False),
            self._pages(free=False),
            self._walk(self._open.filter(study=self._study), "pk", free=False),
        ):
            if item not in seen:
                seen.add(item)
                yield item

    def drawn(self) -> Iterator[int]:
        """Free items in the order of the study's seeded permutation (rule 7)."""
        return self._walk(self._open.filter(study=self._study), "draw", free=True)

    def group_of(self, item: int) -> int:
        return self._groups.get(item, -item)

    def _pages(self, *, free: bool) -> Iterator[int]:
        number = barren = 0
        while self._ranking and number < self._ranking.open_pages:
            page = read_page(self._ranking, number)
            self._groups |= page
            needs = dict(self._open.filter(pk__in=list(page)).values_list("pk", "needs"))
            found = self._keep([(item, needs[item]) for item in page if item in needs], free=free)
            yield from found
            barren = barren + 1 if free and not found else 0
            number += 1 + max(barren - _PATIENCE, 0)

    def _walk(self, items: QuerySet[Item], order: str, *, free: bool) -> Iterator[int]:
        after: dict[str, int] = {}
        while rows := list(items.filter(**after).order_by(order).values_list("pk", "needs", order)[:PAGE]):
            yield from self._keep([(item, needs) for item, needs, _ in rows], free=free)
            if len(rows) < PAGE:
                return
            after = {f"{order}__gt": rows[-1][2]}

    def _keep(self, rows: Sequence[tuple[int, int]], *, free: bool) -> list[int]:
        held: Counter[int] = Counter()
        if free and rows:
            leases = self._leases.filter(item__in=[item for item, _ in rows])
            held.update(dict(leases.values_list("item").annotate(Sum("people"))))
        return [item for item, needs in rows if needs > held[item]]


def responses() -> QuerySet[Answer]:
    """What stands as a person's own answer or skip."""
    return Answer.objects.filter(current=True).exclude(how=How.GROUP)


def held_by(holder: Participant | Phone) -> dict[str, Any]:
    return {"participant_id" if isinstance(holder, Participant) else "phone_id": holder.pk}
