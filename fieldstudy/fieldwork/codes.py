"""Participants' codes, such as F3-2-07: session 3, its phone 2, that phone's seventh person.

No two phones share the first two parts, so codes cannot collide. Phone 0 is paper and ODK; person 00 is the group.
The letter keeps a spreadsheet from reading a code as a date.
"""

import base64
import hashlib
import hmac
import re
from collections.abc import Iterator

from django.db.models import Max

from annotation.cards import Card, enrol_holder
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.numbering import Series, next_number, numbers_given
from fieldstudy.fieldwork.models.sessions import FieldPhone, FieldSession
from mtbias.text.keys import latin_digits

PAPER = 0
SPARE_CARDS = 3
MOST_PHONES = 30
LAST_SLOT = 999
SESSIONS = "session"
_CODE = re.compile(r"[Ff]?\s?([0-9]{1,6})\W{1,3}([0-9]{1,3})\W{1,3}([0-9]{1,4})")


def code_of(session: FieldSession, slot: int, number: int) -> str:
    return f"F{session.number}-{slot}-{number:02}"


def uid_of(session: FieldSession, code: str) -> str:
    """Each of the session's phones works out the same uid, so a card means one person on all of them."""
    return hashlib.sha512(f"{session.salt}:{code}".encode()).hexdigest()[:32]


def card_secret(session: FieldSession, code: str) -> str:
    """Printed inside the card. The code is said aloud in a courtyard; this is what lets its holder withdraw."""
    return base64.b32encode(hmac.digest(session.card_key.encode(), code.encode(), "sha256")).decode().lower()[:16]


def card_of(session: FieldSession, code: str) -> Card:
    return Card(uid_of(session, code), code, session.key)


def cards_on(session: FieldSession, holder: FieldPhone | None) -> int:
    """How many cards are printed for a phone, or for the paper pack."""
    return holder.people if holder and holder.slot == PAPER else session.people_per_phone + SPARE_CARDS


def parts_of(typed: str) -> tuple[int, ...] | None:
    """Session, phone and person, however the digits and dashes were typed."""
    match = _CODE.fullmatch(latin_digits(typed).strip())
    return tuple(map(int, match.groups())) if match else None


def read_code(study: Study, typed: str) -> tuple[FieldSession, str] | None:
    """The session and the usual form of a code."""
    if not (parts := parts_of(typed)):
        return None
    number, slot, person = parts
    session = study.field_sessions.filter(number=number).first()
    return (session, code_of(session, slot, person)) if session else None


def known_holder(session: FieldSession, code: str) -> Participant | None:
    people = session.study.participants
    return people.filter(uid=uid_of(session, code)).first() or people.filter(code=code).first()


def card_holder(study: Study, typed: str) -> Participant | None:
    """Whoever holds this card, printed or not. They are enrolled if their phone has yet to be heard from."""
    if not (found := read_code(study, typed)):
        return None
    return known_holder(*found) or enrol_holder(study, card_of(*found))


def next_session_number(study: Study) -> int:
    last = study.field_sessions.aggregate(last=Max("number"))["last"] or 0
    return next_number(study=study, series=SESSIONS, last=last)


def next_slot(session: FieldSession) -> int:
    last = session.phones.aggregate(last=Max("slot"))["last"] or 0
    return next_number(study=session.study, series=f"slot:{session.key}", last=last)


def first_slot_after_restore(session: FieldSession) -> int | None:
    """The next phone's slot, if a restore has made it jump: cards printed before are then for other phones."""
    slot = next_slot(session)
    return slot if slot > 1 and not session.phones.filter(slot=slot - 1).exists() else None


@numbers_given
def _sessions_and_slots(study: Study) -> Iterator[Series]:
    sessions = list(study.field_sessions.annotate(last=Max("phones__slot")).values_list("number", "key", "last"))
    yield Series(SESSIONS, max((number for number, _, _ in sessions), default=0), gap=90)
    for _, key, last in sessions:
        yield Series(f"slot:{key}", last or 0, gap=MOST_PHONES)
