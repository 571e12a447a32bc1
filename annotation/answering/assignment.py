"""Handing items out (rules 4 and 7)."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from annotation.database import in_chunks, insert_rows
from annotation.models.people import Participant, Phone
from annotation.models.ranking import Lease
from annotation.models.studies import Study, lock_study
from annotation.ranking.candidates import Candidates, responses
from annotation.ranking.gold import pace_of, weave
from annotation.ranking.leases import LEASE, held_by
from annotation.ranking.limits import kept_from, set_phone_limits
from annotation.studies.pass_mark import Gate, gate_of
from mtbias.bengali.selection import fill_pack

HEAD = 25


def deal(*, study: Study, participant: Participant, size: int) -> list[int]:
    """The items to show this person next, in order: never one that they have answered or skipped, and none while
    they wait to be let in.

    A deal of up to `HEAD` items is about to be shown, and replaces the person's last such deal. A larger one is a
    reserve against losing the signal, and replaces their last reserve. Reserves keep clear of each other, but a head
    takes no notice of them: or three idle phones would push the next person hundreds of places down the ranking.
    """
    if gate_of(study, participant) == Gate.WAITS:
        return []
    firm, now = size <= HEAD, timezone.now()
    shown = responses().filter(participant=participant).count()
    theirs = Lease.objects.filter(participant=participant)
    without = kept_from(study, participant)
    with transaction.atomic():
        items = _pick(study, participant, size=size, shown=shown, count_reserves=not firm, without=without)
        if firm:
            theirs.filter(firm=True).exclude(item__in=items).update(firm=False)
        else:
            theirs.filter(firm=False, expires_at__gt=now).update(expires_at=now)
        _lease(participant, items, firm=firm, until=now + LEASE)
    return items


def deal_to_phone(
    *, study: Study, phone: Phone, size: int, until: datetime, people: int = 1, without: Collection[str] = ()
) -> list[int]:
    """A pack for a field session's phone, in place of its last. `people` are expected to answer each item."""
    with transaction.atomic():
        items = _pick(study, phone, size=size, shown=0, count_reserves=False, without=without)
        set_phone_limits(phone=phone, without=without)
        hold_for_phone(phone=phone, items=items, until=until, people=people)
    return items


def hold_for_phone(*, phone: Phone, items: Collection[int], until: datetime, people: int) -> None:
    """Lease these to a field session's phone, and no others."""
    now = timezone.now()
    Lease.objects.filter(phone=phone, expires_at__gt=now).update(expires_at=now)
    _lease(phone, list(set(items)), firm=True, until=until, people=people)


def release(*, phones: Iterable[Phone]) -> None:
    """Return what these phones hold to the queue, as when their field session is over."""
    Lease.objects.filter(phone__in=list(phones)).update(expires_at=timezone.now())


def leased(*, participants: Iterable[Participant], item_ids: Collection[int], phone: Phone | None = None) -> set[int]:
    """Which of these items were dealt to any of these people, or to the phone itself, and not long ago."""
    holders = [Lease.objects.filter(participant__in=participants)]
    if phone:
        holders.append(Lease.objects.filter(phone=phone))
    return {
        item
        for leases in holders
        for chunk in in_chunks(list(item_ids))
        for item in leases.filter(item__in=chunk).values_list("item", flat=True)
    }


def finished(*, participant: Participant) -> set[int]:
    """Items in this person's pack that need nobody any more."""
    held = Lease.objects.filter(participant=participant, expires_at__gt=timezone.now(), item__needs=0)
    answered = responses().filter(participant=participant).values("item")
    return set(held.exclude(item__in=answered).values_list("item", flat=True))


def _pick(
    study: Study, holder: Participant | Phone, *, size: int, shown: int, count_reserves: bool, without: Collection[str]
) -> list[int]:
    # Locked, so that phones which claim at once see each other's leases.
    lock_study(study.pk)
    candidates = Candidates(study, holder, count_reserves=count_reserves, without=without)
    golden, gaps = pace_of(study, holder) if study.gold_every and isinstance(holder, Participant) else (0, None)
    pack = fill_pack(
        ranked=candidates.ranked(),
        drawn=candidates.drawn(),
        size=size,
        group_of=candidates.group_of,
        shown=shown - golden,
        random_every=study.random_every,
    )
    items = [slot.item for slot in pack]
    if gaps:
        items = weave(items, candidates.gold(size), gaps, size=size)
    if study.gold_every and len(items) < size:
        # With nothing else left, gold still needs its labels.
        items = list(dict.fromkeys([*items, *candidates.gold(size, wanting_people=True)]))[:size]
    return items


def _lease(holder: Participant | Phone, items: list[int], *, firm: bool, until: datetime, people: int = 1) -> None:
    for chunk in in_chunks(items):
        held = Lease.objects.filter(**held_by(holder), item__in=chunk)
        fresh = set(chunk) - set(held.values_list("item", flat=True))
        # An item in the head stays firm when a reserve takes it too.
        held.update(expires_at=until, people=people, **({"firm": True} if firm else {}))
        rows = [(item,) for item in sorted(fresh)]
        insert_rows(Lease, ["item_id"], rows, **held_by(holder), firm=firm, expires_at=until, people=people)
