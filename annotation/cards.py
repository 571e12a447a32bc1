"""Codes printed on participants' cards. Fieldwork prints them, and says here how to read one that was typed."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from mtbias.errors import UserError
from mtbias.messages import Message


class Card(NamedTuple):
    uid: str
    code: str
    session_key: str


class DoubtfulCode(UserError):
    """Probably mistyped. `uid` is whose it is if it was typed rightly, where that is someone who is known."""

    def __init__(self, reason: Message, uid: str = "") -> None:
        super().__init__(reason)
        self.uid = uid


class Cards(Protocol):
    """One study's cards."""

    def read(self, typed: str, *, item: int | None = None, vouched: bool = False) -> Card | None:
        """None for a name that is not meant as a card's code; `DoubtfulCode` for one that cannot be right.

        `item` is what its holder is said to have answered. A `vouched` code was not typed, but exported.
        """


CARD_READERS: list[Callable[[Study], Cards]] = []


def enrol_holder(study: Study, card: Card) -> Participant:
    new = {"code": card.code, "kind": Kind.FIELD, "session_key": card.session_key}
    return study.participants.get_or_create(uid=card.uid, defaults=new)[0]


def card_holder(study: Study, typed: str) -> Participant | None:
    """Whoever holds a card that was printed. They are enrolled if nothing of theirs has come yet."""
    for reader in CARD_READERS:
        try:
            if card := reader(study).read(typed):
                return enrol_holder(study, card)
        except DoubtfulCode:
            return None
    return None
