"""The open items that someone could be given, in order, read a little at a time whatever the study's size."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models.answers import Answer, How
from annotation.models.items import Batch, Item
from annotation.models.people import Participant, Phone
from annotation.models.studies import Study
from annotation.ranking.leases import held_by, listed, people_holding, running_leases
from annotation.ranking.limits import within
from annotation.ranking.standings import PAGE, current_ranking, read_page, sample_pages
from annotation.records.gold import IS_GOLD, PLANTED, outdated_gold
from annotation.records.pooling import pool_of
from annotation.studies.fitting import pooled_fit_question, versions_asking_all

_PATIENCE = 2  # Pages on end that others hold wholly, after which the search for free items takes a short cut.
_PROBED_PAGES = 25


class Candidates:
    """A free item is one that still needs someone when every lease held by others is counted as an answer."""

    def __init__(
        self, study: Study, holder: Participant | Phone, *, count_reserves: bool, without: Collection[str] = ()
    ) -> None:
        self._study, self._ranking = study, current_ranking(study)
        self._groups: dict[int, int] = {}
        self._pages_read: dict[int, list[tuple[int, int]]] = {}
        served = within(Item.objects.all(), without)
        if importing := list(Batch.objects.filter(source__study=study, complete=False).values_list("pk", flat=True)):
            served = served.exclude(batch__in=importing)
        if study.voiced_only:
            served = served.filter(voiced__isnull=False)
        self._gold = served.filter(IS_GOLD, study=study, retired=False).exclude(wanted=0).order_by("draw")
        self._done: set[int] = set()
        if isinstance(holder, Participant):
            served = served.filter(~Exists(responses().filter(participant=holder, item=OuterRef("pk"))))
            self._gold = self._gold.filter(~Exists(Answer.objects.filter(participant=holder, item=OuterRef("pk"))))
            self._done = set(holder.unrecorded)
        self._served = served.exclude(PLANTED) if study.gold_every else served
        self._open = self._served.filter(needs__gt=0)
        answered = responses().filter(participant=OuterRef("participant"), item=OuterRef("item"))
        self._leases = running_leases().filter(~Exists(answered)).exclude(**held_by(holder))
        if not count_reserves:
            self._leases = self._leases.filter(firm=True)

    def ranked(self) -> Iterator[int]:
        """Free items, best first; then those that others hold, so that nobody is left without work."""
        validating = self._open.filter(study=self._study, validating=True)
        unranked = self._open.filter(study=self._study, pk__gt=self._ranking.last_item if self._ranking else 0)
        seen: set[int] = set()
        for item in chain(
            self._free(self._walk(validating, "draw")),
            self._free_ranked(),
            self._free(self._walk(unranked, "pk")),
            _every(self._walk(validating, "draw")),
            _every(map(self._page, range(self._open_pages))),
            _every(self._walk(self._open.filter(study=self._study), "pk")),
        ):
            if item not in seen:
                seen.add(item)
                yield item

    def drawn(self) -> Iterator[int]:
        """The study's seeded permutation (rule 7): its free items, and then those that others hold."""
        pages = self._walk(self._served.filter(Q(needs__gt=0) | self._lacking_fit(), study=self._study), "draw")
        first = list(islice(pages, 1))
        return chain(self._free(chain(first, pages)), _every(first))

    def gold(self, most: int, *, wanting_people: bool = False) -> list[int]:
        """Gold items that they have never met, however many others have, in one order for everyone."""
        items = self._gold.filter(PLANTED, needs__gt=0) if wanting_people else self._gold
        items = items.exclude(gold__in=outdated_gold(self._study))
        found = items.values_list("pk", flat=True)[: most + len(self._done)]
        return [item for item in found if item not in self._done][:most]

    def _lacking_fit(self) -> Q:
        """Items that were finished before the study asked about the fit of every item. The sample needs them again."""
        asked = pooled_fit_question(pool_of(self._study)) if self._study.version > 1 else None
        if asked is None or self._study.version not in (versions := versions_asking_all(asked)):
            return Q()
        answered = Answer.objects.filter(item=OuterRef("pk"), counted=True, version__in=versions)
        return Q(~Exists(answered), people__gt=0, retired=False) & ~Q(wanted=0)

    def group_of(self, item: int) -> int:
        return self._groups.get(item, -item)

    @property
    def _open_pages(self) -> int:
        return self._ranking.open_pages if self._ranking else 0

    def _free_ranked(self) -> Iterator[int]:
        number: int | None = 0
        held = 0
        while number is not None and number < self._open_pages:
            rows = self._page(number)
            found = self._unheld(rows)
            yield from found
            held = 0 if found else held + bool(rows)
            number += 1
            if held == _PATIENCE:
                number, held = self._probe(number), 0

    def _probe(self, start: int) -> int | None:
        """Where free items seem to begin again, from a few items on each of some pages. It costs as one page does."""
        if self._ranking is None or start >= self._open_pages:
            return None
        # Closer together near the start, where the best items are.
        growth = (self._open_pages - start) ** (1 / (_PROBED_PAGES - 1))
        numbers = sorted({start - 1 + max(round(growth**step), step + 1) for step in range(_PROBED_PAGES)})
        numbers = [number for number in numbers if number < self._open_pages]
        page_of = sample_pages(self._ranking, numbers, each=PAGE // _PROBED_PAGES)
        found = self._unheld(self._still_open(list(page_of)))
        return min(page_of[item] for item in found) if found else None

    def _page(self, number: int) -> list[tuple[int, int]]:
        if self._ranking and number not in self._pages_read:
            page = read_page(self._ranking, number)
            self._groups |= page
            self._pages_read[number] = self._still_open(list(page))
        return self._pages_read[number]

    def _still_open(self, items: list[int]) -> list[tuple[int, int]]:
        """Those that this holder could be given, in order, each with the people that it needs."""
        needs = dict(self._open.filter(pk__in=listed(items)).values_list("pk", "needs"))
        return [(item, needs[item]) for item in items if item in needs and item not in self._done]

    def _walk(self, items: QuerySet[Item], order: str) -> Iterator[list[tuple[int, int]]]:
        after: dict[str, int] = {}
        while rows := list(items.filter(**after).order_by(order).values_list("pk", "needs", order)[:PAGE]):
            yield [(item, max(needs, 1)) for item, needs, _ in rows if item not in self._done]
            if len(rows) < PAGE:
                return
            after = {f"{order}__gt": rows[-1][2]}

    def _free(self, pages: Iterator[list[tuple[int, int]]]) -> Iterator[int]:
        held = 0
        for rows in pages:
            found = self._unheld(rows)
            yield from found
            held = 0 if found else held + bool(rows)
            if held == _PATIENCE:
                return

    def _unheld(self, rows: Sequence[tuple[int, int]]) -> list[int]:
        if not rows:
            return []
        held = people_holding(self._leases, [item for item, _ in rows], up_to=max(needs for _, needs in rows))
        return [item for item, needs in rows if needs > held.get(item, 0)]


def _every(pages: Iterable[list[tuple[int, int]]]) -> Iterator[int]:
    return (item for rows in pages for item, _ in rows)


def responses() -> QuerySet[Answer]:
    """What stands as a person's own answer or skip, to the item and the first question as they are today."""
    return Answer.objects.filter(fresh=True).exclude(how=How.GROUP)
