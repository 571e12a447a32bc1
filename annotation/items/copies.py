"""Items that were made from another study's: a later step of a test set, or the same words in a second round."""

from annotation.models.items import Item
from annotation.models.translation import Derivation


def sent_copy(item: Item) -> Item | None:
    """The item as experts see it. It always has the same words."""
    return Item.objects.filter(pk__in=Derivation.objects.filter(parent=item, to_experts=True).values("item")).first()


def original_of(item: Item) -> Item | None:
    """For an item that was sent to experts, the first round's."""
    return Item.objects.filter(pk__in=Derivation.objects.filter(item=item, to_experts=True).values("parent")).first()
