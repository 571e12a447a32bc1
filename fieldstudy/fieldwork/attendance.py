"""Withdrawing a card that may never have been given out. Until something shows that it was, nobody came with it."""

from typing import Any

from django.db import transaction

from annotation.cards import enrol_holder
from annotation.models.accounts import User
from annotation.models.people import Participant
from annotation.records.delivery import Delivery
from annotation.records.kinds import named, record_kind
from annotation.records.receiving import on_dropped
from annotation.records.shapes import Incoming
from annotation.records.withdrawal import Withdrawal, withdraw
from fieldstudy.fieldwork.codes import card_of, known_holder
from fieldstudy.fieldwork.models.sessions import FieldSession, VoidCard


@transaction.atomic
def withdraw_card(*, session: FieldSession, code: str, by: User | None) -> Withdrawal:
    if not (holder := known_holder(session, code)):
        holder = enrol_holder(session.study, card_of(session, code))
        VoidCard.objects.get_or_create(participant=holder)
    return withdraw(participant=holder, by=by)


@record_kind("unissued")
def take_unissued(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    """A phone that is about to withdraw this card says that it never enrolled anyone with it."""
    holder = named(participant)
    if holder.session_key and not (holder.consents.exists() or holder.answers.exclude(status="retracted").exists()):
        VoidCard.objects.get_or_create(participant=holder)


@on_dropped
def note_attendance(participant: Participant, record: Incoming) -> None:
    """What they said is dropped, but it shows that they came."""
    if record.kind == "consent" or (record.kind == "answer" and record.content.get("status") != "retracted"):
        VoidCard.objects.filter(participant=participant).delete()
