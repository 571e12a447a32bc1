from collections.abc import Iterator

from annotation.database import in_chunks
from annotation.items.origins import drop_origins
from annotation.items.redacting import shares_words
from annotation.models.items import Item, Origin
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.models.translation import Derivation
from annotation.records.withdrawal import Withdrawal, copies_items, copies_of, on_withdrawal


@on_withdrawal
def hand_over_items(participant: Participant, withdrawal: Withdrawal) -> None:
    """An item that others gave as well stays, under the first of its other origins."""
    drop_origins(Origin.objects.filter(contributor=participant))


@copies_items
def built_on(study: Study, item_ids: list[int]) -> list[int]:
    """What the later steps of a test set, and a second round, made of these items."""
    later: list[int] = []
    while item_ids:
        links = (Derivation.objects.filter(parent__in=chunk) for chunk in in_chunks(item_ids))
        item_ids = sorted({item for some in links for item in some.values_list("item", flat=True)})
        later += item_ids
    return later


@shares_words
def in_earlier_steps(item: Item) -> Iterator[int]:
    """The items that it was built on, whose answers wrote it, and whatever else was built on those."""
    later = [item.pk]
    while parents := list(Item.objects.filter(pk__in=Derivation.objects.filter(item__in=later).values("parent"))):
        later = [parent.pk for parent in parents]
        yield from (*later, *copies_of(parents[0].study, later))
