"""Enrolling the team's phones in a field session, and telling each all that it needs for a day with no signal."""

import hmac
import re
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation import audit
from annotation.answering.assignment import release
from annotation.design.background import background_for_phones
from annotation.models.accounts import User
from annotation.models.people import Phone
from annotation.tokens import token_hash
from fieldstudy.fieldwork.codes import LAST_SLOT, PAPER, next_slot
from fieldstudy.fieldwork.earnings import rates_for_phones
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldSession, FieldStudy, new_secret
from fieldstudy.fieldwork.readiness import readiness_of
from fieldstudy.fieldwork.runsheet import latest_edition, worded_steps
from mtbias.errors import UserError


class NoPlace(UserError):
    """The session has all its phones or is long over, or the ticket is not its own."""


@transaction.atomic
def enrol_phone(*, session: FieldSession, ticket: str, token: str, public_key: str) -> FieldPhone:
    """Give a phone the next slot. Asking again, as after a lost reply, gives the same one."""
    if len(token) < 32 or not re.fullmatch("[0-9a-f]{64}", public_key):
        raise UserError("A phone enrols with a token and a public key of its own.")
    session = FieldSession.objects.select_for_update().get(pk=session.pk)
    if known := session.phones.filter(phone__token_hash=token_hash(token), public_key=public_key).first():
        return known
    # A phone that a restore lost may have been met again already, by a sync or by a bundle.
    stray = Phone.objects.filter(token_hash=token_hash(token), session_key=session.key, stray=True).first()
    stand_in = session.phones.filter(public_key=public_key, stand_in=True).first()
    if (not stray and Phone.objects.filter(token_hash=token_hash(token)).exists()) or (
        not stand_in and FieldPhone.objects.filter(public_key=public_key).exists()
    ):
        raise UserError("This token or key belongs to another phone.")
    slot = stand_in.slot if stand_in else next_slot(session)
    in_use = session.phones.exclude(slot__in=[PAPER, slot]).filter(phone__revoked=False).count()
    invited = hmac.compare_digest(ticket.encode(errors="replace"), session.ticket.encode()) and not session.stand_in
    if not invited or in_use >= session.phone_count or slot > LAST_SLOT or session.ends_at < timezone.now():
        raise NoPlace("This link takes no more phones.")
    phone = stray or (stand_in.phone if stand_in else Phone(study=session.study, session_key=session.key))
    phone.token_hash, phone.revoked, phone.stray = token_hash(token), phone.revoked and not phone.stray, False
    phone.save()
    audit.record(by=None, action="field_phone.enrolled", study=session.study, subject=session, slot=slot)
    fields = {"phone": phone, "public_key": public_key, "stand_in": False}
    return session.phones.update_or_create(slot=slot, defaults=fields)[0]


@transaction.atomic
def set_revoked(*, holder: FieldPhone, revoked: bool, by: User | None) -> None:
    """For a phone that is lost or stolen: what it sends is held, and its place and its items are free again."""
    Phone.objects.filter(pk=holder.phone_id).update(revoked=revoked, stray=False)
    session = holder.session
    if revoked:
        release(phones=[holder.phone])
        # Whoever has the phone may have the ticket too, and could take the place that has just come free.
        session.ticket = new_secret()
        session.save(update_fields=["ticket"])
    action = "field_phone.revoked" if revoked else "field_phone.restored"
    audit.record(by=by, action=action, study=session.study, subject=session, slot=holder.slot)


def briefing(holder: FieldPhone) -> dict[str, Any]:
    """The plan as a phone keeps it. The key to the questions before and after stays here."""
    from fieldstudy.fieldwork.bundles.format import public_key

    session = holder.session
    field_study, questions = FieldStudy.of(session.study), shipped("understanding")[str(latest_edition())]
    existing = set(session.study.items.filter(pk__in=holder.items + session.shared_items).values_list("pk", flat=True))
    return {
        "format": 1,
        "number": session.number,
        "slot": holder.slot,
        "place": session.place,
        "salt": session.salt,
        "study_key": public_key(field_study.bundle_key),
        "people": holder.people,
        "each": session.items_each,
        "overlap": session.overlap,
        "shared": [pk for pk in session.shared_items if pk in existing],
        "pack": [pk for pk in holder.items if pk in existing],
        "steps": worded_steps(session.steps),
        "examples_prompt": shipped("run-sheet")["examples_prompt"],
        "background": background_for_phones(session.study.design),
        "understanding": {
            "edition": latest_edition(),
            "prompt": questions["prompt"],
            "options": questions["options"],
            "statements": [{"name": name, "text": one["text"]} for name, one in questions["statements"].items()],
        },
        "rates": rates_for_phones(session),
        "tag": session.plan_tag(),
        "short": readiness_of(holder).short,
        "withdrawn": sorted(session.withdrawn_codes),
    }
