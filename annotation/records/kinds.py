"""Records that are not answers. A feature adds a kind of its own with `record_kind`."""

import re
from collections.abc import Callable
from typing import Any

from annotation.models.people import Participant
from annotation.records.consent import settle_consent
from annotation.records.delivery import Delivery
from annotation.records.shapes import ID_PATTERN, ConsentRecord, PersonRecord, parse
from annotation.records.withdrawal import withdraw
from mtbias.errors import UserError
from mtbias.text.keys import latin_digits

Handler = Callable[[Delivery, Participant | None, dict[str, Any]], None]
HANDLERS: dict[str, Handler] = {}


def record_kind(name: str) -> Callable[[Handler], Handler]:
    """Register what to do with a record, given the participant that it names, if any.

    The handler is called once for each id, in a savepoint, and never for someone who has withdrawn. If it raises
    `UserError` the record is held.
    """

    def register(handler: Handler) -> Handler:
        HANDLERS[name] = handler
        return handler

    return register


def named(participant: Participant | None) -> Participant:
    if participant is None:
        raise UserError("The record does not say who gave it.")
    return participant


def note_misfiled(delivery: Delivery, content: dict[str, Any]) -> None:
    """What a record of someone who withdraws says was theirs too, though it is filed under another."""
    listed = content.get("misfiled")
    named_here = [content.get("supersedes"), *(listed if isinstance(listed, list) else ())]
    if delivery.may_move:
        delivery.misfiled.update(one for one in named_here if isinstance(one, str) and re.fullmatch(ID_PATTERN, one))


@record_kind("person")
def describe_person(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record, participant = parse(PersonRecord, content), named(participant)
    # Codes are printed on cards, so only a facilitator or a researcher may give one.
    if (code := latin_digits(record.code).strip()) and delivery.may_move:
        if delivery.study.participants.filter(code=code).exclude(pk=participant.pk).exists():
            raise UserError("Someone else already has the code {code}.", code=code)
        participant.code = code
    participant.language = record.language or participant.language
    # An empty value takes back what was said before.
    participant.background = {part: said for part, said in (participant.background | record.background).items() if said}
    participant.background_asked |= "background" in content
    participant.save(update_fields=["code", "language", "background", "background_asked"])


@record_kind("consent")
def take_consent(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record, participant = parse(ConsentRecord, content), named(participant)
    delivery.design(record.version)
    participant.consents.create(
        record_id=record.id,
        supersedes=record.supersedes or "",
        clip=record.clip or "",
        **record.model_dump(include={"version", "language", "take_part", "record", "publish", "how"}),
    )
    settle_consent(participant)


@record_kind("withdrawal")
def take_withdrawal(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    participant = named(participant)
    # A phone that came by a personal code proves only that someone knows the code.
    if delivery.phone and not delivery.phone.session_key:
        links = Participant.phones.through.objects.filter(participant=participant)
        if links.order_by("pk").values_list("phone", flat=True).first() != delivery.phone.pk:
            raise UserError(
                "{code} asks to withdraw, from a phone other than their first. Check that it is them.",
                code=participant.code,
            )
    note_misfiled(delivery, content)
    withdraw(participant=participant, by=None)
    participant.refresh_from_db()
