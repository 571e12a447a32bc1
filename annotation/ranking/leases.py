"""Counting who holds an item, and clearing away leases that ran out long ago."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.utils import timezone

from annotation.clock import SKEW
from annotation.models.items import Item
from annotation.models.people import Participant, Phone
from annotation.models.ranking import Lease

LEASE = timedelta(days=1)
KEPT = timedelta(days=7)  # After it runs out, a lease still lets a phone fetch the item's text.
_PRUNED_AT_ONCE = 2000


class _People(Subquery):
    template = "(SELECT COALESCE(SUM(people), 0) FROM (%(subquery)s) AS holders)"
    output_field = IntegerField()


def held_by(holder: Participant | Phone) -> dict[str, Any]:
    return {"participant_id" if isinstance(holder, Participant) else "phone_id": holder.pk}


def running_leases() -> QuerySet[Lease]:
    return Lease.objects.filter(expires_at__gt=timezone.now()).exclude(_from_a_fast_clock())


def listed(items: Sequence[int]) -> RawSQL:
    """For `pk__in`, which the ORM takes longer to write for a page of items than the database takes to run."""
    return RawSQL(", ".join(str(int(item)) for item in items) or "NULL", ())


def people_holding(leases: QuerySet[Lease], items: Sequence[int], *, up_to: int) -> dict[int, int]:
    """By item, the answers that these leases promise. Counting stops at `up_to`: thousands may hold the best items."""
    first = leases.filter(item=OuterRef("pk")).values("people")[:up_to]
    return dict(Item.objects.filter(pk__in=listed(items)).values_list("pk", _People(first)))


def prune_leases() -> None:
    """In short transactions, each found by a read, so that no phone waits for it."""
    old = Lease.objects.filter(Q(expires_at__lt=timezone.now() - KEPT) | _from_a_fast_clock()).order_by("pk")
    last = 0
    while chunk := list(old.filter(pk__gt=last).values_list("pk", flat=True)[:_PRUNED_AT_ONCE]):
        old.filter(pk__in=chunk).delete()
        last = chunk[-1]


def _from_a_fast_clock() -> Q:
    """A field phone's lease has its session's date, however far off."""
    return Q(phone=None, expires_at__gt=timezone.now() + LEASE + SKEW)
