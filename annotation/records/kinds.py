"""Records that are not answers. A feature adds a kind of its own with `record_kind`."""

from collections.abc import Callable
from typing import Any

from annotation.models.people import Participant
from annotation.records.delivery import Delivery
from annotation.records.shapes import ConsentRecord, PersonRecord, parse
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


@record_kind("person")
def describe_person(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    record, participant = parse(PersonRecord, content), named(participant)
    # Codes are printed on cards, so only a facilitator or a researcher may give one.
    if (code := latin_digits(record.code).strip()) and delivery.may_move:
        if delivery.study.participants.filter(code=code).exclude(pk=participant.pk).exists():
            raise UserError("Someone else already has the code {code}.", code=code)
        participant.code = code
    participant.language = record.language or participant.language
    participant.background |= record.background
    participant.save(update_fields=["code", "language", "background"])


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
    # Clocks cannot say which of two unlinked consents is the later, so the stricter holds.
    consents = list(participant.consents.all())
    replaced = {consent.supersedes for consent in consents}
    standing = [consent for consent in consents if consent.record_id not in replaced] or consents
    participant.takes_part = all(consent.take_part for consent in standing)
    participant.may_record = participant.takes_part and all(consent.record for consent in standing)
    participant.may_publish = participant.takes_part and all(consent.publish for consent in standing)
    participant.save(update_fields=["takes_part", "may_record", "may_publish"])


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
    withdraw(participant=participant, by=None)
    participant.refresh_from_db()
