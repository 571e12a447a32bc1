"""Nobody is shown what they cannot read, or did not agree to see."""

from collections.abc import Collection
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from annotation.models.items import Item
from annotation.models.people import Kind, Participant, Phone
from annotation.models.ranking import Limits
from annotation.models.studies import Study

LATIN, OBSCENE = "latin", "obscene"
BARRIERS = {
    LATIN: Q(script="latin", voiced__isnull=True),  # A recorded item needs no reading.
    OBSCENE: Q(obscene=True),
}


class OutOfReach(NamedTuple):
    """Open items that nobody present can be given, and how many of them meet each barrier."""

    items: int = 0
    latin: int = 0
    obscene: int = 0


def within(items: QuerySet[Item], without: Collection[str]) -> QuerySet[Item]:
    """Those that meet none of these barriers."""
    return items.exclude(_barred(without)) if without else items


def barriers_of(item: Item, voiced: bool) -> list[str]:
    return [name for name, met in ((LATIN, item.script == "latin" and not voiced), (OBSCENE, item.obscene)) if met]


def barriers_in(study: Study) -> list[str]:
    """Those that some of its items meet. Latin letters are no barrier in a study that has nothing in Bengali script."""
    items = study.items.filter(retired=False)
    met = [name for name, barrier in BARRIERS.items() if items.filter(barrier).exists()]
    return [name for name in met if name != LATIN or items.filter(script="bengali").exists()]


def offered(study: Study) -> list[str]:
    """The barriers to ask a remote annotator about."""
    return barriers_in(study) if study.asks_limits else []


def limits_of(participant: Participant) -> list[str] | None:
    """What they chose to leave out; None if they have not been asked."""
    return Limits.objects.filter(participant=participant).values_list("without", flat=True).first()


def kept_from(study: Study, participant: Participant) -> list[str]:
    """A choice holds even if the study stops asking. Until it is made, whatever is asked about is left out."""
    chosen = limits_of(participant)
    return offered(study) if chosen is None else chosen


def set_limits(*, participant: Participant, without: Collection[str]) -> None:
    _store({"participant": participant}, without)


def set_phone_limits(*, phone: Phone, without: Collection[str]) -> None:
    _store({"phone": phone}, without)


def limits_present(study: Study) -> list[list[str]]:
    """The different limits of the people and field phones that the study deals to, the least strict first."""
    people = study.participants.filter(kind__in=[Kind.PHONE, Kind.LABEL_STUDIO], withdrawn_at=None, excluded=False)
    chosen = people.filter(takes_part=True).values_list("kind", "limits__without").distinct()
    asked = offered(study)
    found = [(asked if kind == Kind.PHONE else []) if without is None else without for kind, without in chosen]
    phones = study.phones.filter(revoked=False).exclude(session_key="")
    found += [without or [] for without in phones.values_list("limits__without", flat=True).distinct()]
    return [list(without) for without in sorted({tuple(one) for one in found}, key=lambda one: (len(one), one))]


def out_of_reach(study: Study) -> OutOfReach:
    present = limits_present(study)
    if not present or [] in present:
        return OutOfReach()
    barred = study.items.filter(reduce(and_, map(_barred, present)), needs__gt=0)
    named = {name: Count("pk", filter=BARRIERS[name]) for name in BARRIERS if any(name in one for one in present)}
    # `obscene` is a column's name too, which an aggregate may not take.
    counts = barred.aggregate(n_items=Count("pk"), **{f"n_{name}": count for name, count in named.items()})
    return OutOfReach(**{name.removeprefix("n_"): count for name, count in counts.items()})


def _barred(without: Collection[str]) -> Q:
    return Q(*(BARRIERS[name] for name in without), _connector=Q.OR)


def _store(holder: dict[str, Any], without: Collection[str]) -> None:
    """Every request for a pack repeats the choice, so it is written only when it changes."""
    listed = [name for name in BARRIERS if name in without]
    if Limits.objects.filter(**holder).values_list("without", flat=True).first() != listed:
        Limits.objects.update_or_create(**holder, defaults={"without": listed})
