"""Bundles from phones that a restore has made strangers: they enrolled, or their session was planned, after the backup.

Such a phone gets a stand-in that is not trusted, so that what it sends is held for a researcher and not lost.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation import audit
from annotation.answering.strays import on_stray
from annotation.cards import Card, enrol_holder
from annotation.models.people import Phone
from annotation.models.studies import Study, lock_study
from annotation.records.shapes import PersonRecord, parse
from annotation.tokens import new_token, token_hash
from fieldstudy.fieldwork.codes import PAPER, next_session_number, next_slot, parts_of, uid_of
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldSession, FieldStudy
from fieldstudy.fieldwork.runsheet import usual_steps
from mtbias.errors import UserError


@transaction.atomic
def stand_in_for(*, study: Study, public_key: str, records: Sequence[Any]) -> FieldPhone:
    """The codes of the people that the phone enrolled say which session it went to, and which slot it had."""
    lock_study(study.pk)
    uids = _cards_in(records)
    places = Counter(parts[:2] for code in uids if (parts := parts_of(code)) and parts[1] != PAPER)
    number, slot = places.most_common(1)[0][0] if places else (0, 0)
    session = _session(study, number, uids)
    if not slot or session.phones.filter(slot=slot).exists():
        slot = next_slot(session)
    # Enrolled now, so that a withdrawal by the code on a card finds what is held.
    for code, uid in uids.items():
        if not study.participants.filter(code=code).exists():
            enrol_holder(study, Card(uid, code, session.key))
        elif session.stand_in and not study.participants.filter(uid=uid).exists():
            # A session planned by release 1.0.0 had a random salt, so a uid worked out here was not theirs.
            study.participants.filter(code=code, session_key=session.key, uid=uid_of(session, code)).update(uid=uid)
    unknown = {"token_hash": token_hash(new_token()), "revoked": True, "stray": True}
    phone = Phone.objects.create(study=study, session_key=session.key, **unknown)
    audit.record(by=None, action="field_phone.found", study=study, subject=session, slot=slot)
    return session.phones.create(phone=phone, slot=slot, public_key=public_key, stand_in=True)


def _cards_in(records: Sequence[Any]) -> dict[str, str]:
    uids = {}
    for record in records:
        if isinstance(record, dict) and record.get("kind") == "person":
            try:
                person = parse(PersonRecord, record)
            except UserError:
                continue
            if parts_of(person.code):
                uids[person.code] = person.person
    return uids


def _session(study: Study, number: int, uids: dict[str, str]) -> FieldSession:
    known = study.field_sessions.filter(number=number).first()
    if known and (known.stand_in or any(uid_of(known, code) == uid for code, uid in uids.items())):
        return known
    return _stand_in_session(study, next_session_number(study) if known or not number else number)


@on_stray
def find_lost_session(phone: Phone) -> None:
    """A phone that syncs names its session by key, which gives the number."""
    study = phone.study
    if not phone.session_key or study.field_sessions.filter(key=phone.session_key).exists():
        return
    field_study, taken = FieldStudy.of(study), set(study.field_sessions.values_list("number", flat=True))
    for number in set(range(1, next_session_number(study))) - taken:
        if field_study.secrets_of(number)["key"] == phone.session_key:
            _stand_in_session(study, number)


def _stand_in_session(study: Study, number: int) -> FieldSession:
    unknown = {"place": "?", "facilitator": "?", "date": timezone.localdate(), "steps": usual_steps()}
    fields = unknown | FieldStudy.of(study).secrets_of(number) | {"stand_in": True}
    return study.field_sessions.get_or_create(number=number, defaults=fields)[0]
