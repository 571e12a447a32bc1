"""Participants' codes, such as F3-2-07: session 3, its phone 2, that phone's seventh person.

No two phones share the first two parts, so codes cannot collide. Phone 0 is paper and ODK; person 00 is the group.
The letter keeps a spreadsheet from reading a code as a date.
"""

import base64
import hashlib
import hmac
import re

from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from fieldstudy.fieldwork.models.sessions import FieldSession
from mtbias.text.keys import latin_digits

PAPER = 0
_CODE = re.compile(r"[Ff]?\s?([0-9]{1,6})\W{1,3}([0-9]{1,3})\W{1,3}([0-9]{1,4})")


def code_of(session: FieldSession, slot: int, number: int) -> str:
    return f"F{session.number}-{slot}-{number:02}"


def uid_of(session: FieldSession, code: str) -> str:
    """Each of the session's phones works out the same uid, so a card means one person on all of them."""
    return hashlib.sha512(f"{session.salt}:{code}".encode()).hexdigest()[:32]


def card_secret(session: FieldSession, code: str) -> str:
    """Printed inside the card. The code is said aloud in a courtyard; this is what lets its holder withdraw."""
    return base64.b32encode(hmac.digest(session.card_key.encode(), code.encode(), "sha256")).decode().lower()[:16]


def read_code(study: Study, typed: str) -> tuple[FieldSession, str] | None:
    """The session and the usual form of a code, however its digits and dashes were typed."""
    if not (match := _CODE.fullmatch(latin_digits(typed).strip())):
        return None
    number, slot, person = map(int, match.groups())
    session = study.field_sessions.filter(number=number).first()
    return (session, code_of(session, slot, person)) if session else None


def card_holder(study: Study, typed: str) -> Participant | None:
    """Whoever holds this card. They are enrolled if their phone has yet to be heard from."""
    if not (found := read_code(study, typed)):
        return None
    session, code = found
    uid = uid_of(session, code)
    known = study.participants.filter(uid=uid).first() or study.participants.filter(code=code).first()
    new = {"code": code, "kind": Kind.FIELD, "session_key": session.key}
    return known or study.participants.get_or_create(uid=uid, defaults=new)[0]
