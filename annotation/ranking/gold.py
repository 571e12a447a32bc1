"""Dealing a gold item about once in so many, among the others and unmarked."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from django.db.models import Count, Max

from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.ranking.candidates import responses


def pace_of(study: Study, participant: Participant) -> tuple[int, Iterator[int]]:
    """How many gold items they have done, and how many others come before each of the next.

    It counts from their last gold item, so one that a sync has pushed back stays due. The gaps vary, so that nobody
    can count their way to gold, and are seeded, so that a head and a reserve agree.
    """
    every, theirs = study.gold_every or 1, responses().filter(participant=participant)
    met = theirs.filter(item__gold__gt="").aggregate(count=Count("pk"), last=Max("pk"))

    def gap(number: int) -> int:
        chance = random.Random(f"{study.seed} {participant.uid} {number}")
        return every - 1 + chance.randint(-(every // 2), every // 2) if number else chance.randrange(every)

    since = theirs.filter(pk__gt=met["last"] or 0).count()
    numbers = count(met["count"])
    return met["count"], (gap(number) - (since if number == met["count"] else 0) for number in numbers)


def weave(items: Sequence[int], gold: Iterable[int], gaps: Iterator[int], *, size: int) -> list[int]:
    """`items`, with one of `gold` after each gap, for as long as both last."""
    woven: list[int] = []
    taken, among = 0, set(items)
    for one in (one for one in gold if one not in among):
        gap = max(next(gaps), 0)
        if not items or taken + gap > len(items) or len(woven) >= size:
            break
        woven += [*items[taken : taken + gap], one]
        taken += gap
    return [*woven, *items[taken:]][:size]


def weave_for_a_group(items: Sequence[int], gold: Sequence[int], *, every: int, size: int, hand: int) -> list[int]:
    """A pack of which each person gets a run of `hand`, round its end if need be.

    Gold is used again for other people, but never so near that one run could hold it twice.
    """
    woven: list[int] = []
    rest, turn = [one for one in reversed(items) if one not in gold], list(gold)
    while rest and len(woven) < size:
        here, shortest = len(woven), min(size, len(woven) + 1 + len(rest))
        near = {*woven[max(here - hand + 1, 0) :], *woven[: max(hand - (shortest - here), 0)]}
        one = next((one for one in turn if one not in near), None) if here % every == every // 2 else None
        if one is not None:
            turn.remove(one)
            turn.append(one)
        woven.append(rest.pop() if one is None else one)
    # Gold that `items` had for want of anything else.
    return [*woven, *(one for one in items if one not in woven)][:size]
