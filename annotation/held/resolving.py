"""Accepting a held record on a researcher's word, as it came or mended, or setting it aside."""

import json
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation import audit
from annotation.models.accounts import User
from annotation.models.answers import Answer, Entry, HeldRecord, How
from annotation.models.people import Kind, Phone
from annotation.models.studies import Study
from annotation.records.queries import known_digests
from annotation.records.receiving import receive
from annotation.records.shapes import AnswerRecord, Incoming, parse
from mtbias.errors import UserError

ACCEPTED, DISMISSED = "accepted", "dismissed"
# What a researcher may correct. Consent is not here: only its giver can say what it was.
MENDABLE = {"answer": {"person", "item", "version", "values"}, "person": {"code"}}


def content_of(held: HeldRecord) -> dict[str, Any]:
    """The record's fields; none if it was not even an object."""
    content = json.loads(held.payload)
    return content if isinstance(content, dict) else {}


def kind_of(held: HeldRecord) -> str:
    return Incoming.of(content_of(held)).kind


def id_is_taken(held: HeldRecord) -> bool:
    return any(model.objects.filter(study=held.study, record_id=held.record_id).exists() for model in (Answer, Entry))


def waiting_withdrawals(study: Study) -> QuerySet[HeldRecord]:
    """Someone has asked to be erased, and has been told that a researcher will see to it."""
    # A payload has one form, so its kind can be looked for as text.
    return study.held_records.filter(resolution="", payload__contains='"kind":"withdrawal"').order_by("pk")


@transaction.atomic
def accept(*, held: HeldRecord, by: User | None, changes: dict[str, Any] | None = None) -> None:
    """Receive the record again, with `changes`. If it still cannot go in, say why and change nothing.

    An answer whose id was taken by another comes in as a correction of what that person said about that item.
    """
    changes = changes or {}
    if unknown := changes.keys() - MENDABLE.get(kind_of(held), set()):
        raise UserError("These fields cannot be changed: {names}.", names=", ".join(sorted(unknown)))
    record = content_of(held) | changes
    if not held.record_id:
        record["id"] = f"held-{held.digest}"
    elif id_is_taken(held) and (changes or not _came_again(held)):
        record |= {"id": f"held-{held.digest}"} | _what_it_corrects(held, record)
    _resolve(held, ACCEPTED, by, changed=sorted(changes))
    session_key = held.phone.session_key if held.phone else ""
    unknown_before = not held.study.participants.filter(uid=held.person).exists()
    kind = Kind.PHONE if held.phone and not session_key else ""
    receipt = receive(study=held.study, records=[record], via=held.via, session_key=session_key, new_people=kind)
    if receipt.held:
        raise UserError(next(iter(receipt.held.values())))
    if receipt.dropped and kind_of(held) != "withdrawal":
        raise UserError("This person has withdrawn, so nothing of theirs can be accepted.")
    if held.phone:
        _trust_sender(held.phone, newcomer=held.person if unknown_before else "")
    # So that a withdrawal by the person it now belongs to erases this copy too.
    HeldRecord.objects.filter(pk=held.pk).update(person=Incoming.of(record).person)


def _came_again(held: HeldRecord) -> bool:
    """Whether the same record was sent once more, and accepted that time."""
    return known_digests(held.study, [held.record_id]).get(held.record_id) == held.digest


def _trust_sender(phone: Phone, newcomer: str) -> None:
    """A stray phone goes on, and speaks for a person who was known only from what it sent."""
    Phone.objects.filter(pk=phone.pk, stray=True).update(stray=False, revoked=False)
    phone.participants.add(*phone.study.participants.filter(uid=newcomer))


def _what_it_corrects(held: HeldRecord, record: dict[str, Any]) -> dict[str, str]:
    if kind_of(held) != "answer":
        return {}
    answer = parse(AnswerRecord, record)
    standing = held.study.answers.filter(item=answer.item, participant__uid=answer.person, current=True)
    alike = [one for one in standing if (one.how == How.GROUP) == (answer.how == How.GROUP)]
    return {"supersedes": alike[0].record_id} if alike else {}


@transaction.atomic
def dismiss(*, held: HeldRecord, by: User | None) -> None:
    """Set the record aside. It is kept, and can still be accepted."""
    _resolve(held, DISMISSED, by)


def _resolve(held: HeldRecord, resolution: str, by: User | None, **details: Any) -> None:
    unsettled = HeldRecord.objects.filter(pk=held.pk).exclude(resolution=ACCEPTED)
    if not unsettled.update(resolution=resolution, resolved_by=by, resolved_at=timezone.now()):
        raise UserError("This record has been accepted already.")
    audit.record(by=by, action=f"held.{resolution}", study=held.study, subject=held.pk, **details)
