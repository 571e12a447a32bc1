"""With no JavaScript: joining, taking turns, a personal code, one's own choices, and leaving."""

import secrets
from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from annotation.answering import plain_extras
from annotation.answering.invites import join, personal_invite
from annotation.answering.notices import standing_notices
from annotation.answering.plain import done_today, send_record
from annotation.answering.plain_visit import Visit
from annotation.design.phrases import local_digits
from annotation.models.people import Participant, Phone
from annotation.pay.phones import pay_in_words
from annotation.ranking.limits import LATIN, OBSCENE, limits_of, offered, set_limits

# Each choice's phrase, and what it leaves out. The client's limits.js has the same.
_LIMITS = {
    "without_both": {LATIN, OBSCENE},
    "without_latin": {LATIN},
    "without_obscene": {OBSCENE},
    "without_none": set(),
}


def arrive(visit: Visit) -> HttpResponse | None:
    """What opening the link does, or choosing a language. None if the request is neither."""
    invite, phone, person, asked = visit.invite, visit.phone, visit.participant, visit.request.GET
    if invite.participant and ("start" in asked or not (phone and invite.phones.contains(phone))):
        join(invite=invite, token=visit.token)
        visit.hand_over(invite.participant)
    elif "start" in asked and len(visit.people) > 1:
        visit.hand_over(None)
    elif "start" in asked and person and visit.reader.language == visit.reader.design.languages[0]:
        # The link's own language is no choice of theirs.
        visit.hand_over(person)
    elif phone and person and ("choose" in asked or "start" in asked):
        send_record(phone, person.uid, "person", occasion=secrets.token_hex(8), language=visit.reader.language)
    else:
        return None
    return visit.onward()


def consent_page(visit: Visit) -> HttpResponse:
    consent, say = visit.reader.design.consent, visit.reader.say
    return visit.page(
        "consent",
        take_part=say(consent.take_part),
        listed=bool(visit.participant and visit.participant.label),
        publish=say(consent.publish),
        published=visit.participant and visit.participant.may_publish,
        # Whoever comes by "I am new" has not seen the welcome.
        newcomer=not visit.participant and bool(visit.people),
    )


def agree(visit: Visit) -> HttpResponse:
    design, known = visit.reader.design, visit.participant
    phone = visit.phone or join(invite=visit.invite, token=visit.token)
    if phone.participants.filter(uid=visit.uid).exclude(withdrawn_at=None).exists():
        visit.hand_over(None)
    before = known.consents.order_by("pk").last() if known else None
    send_record(phone, visit.uid, "person", language=visit.reader.language)
    # What was not asked is left out, and so stays as it was.
    agreed: dict[str, Any] = {"publish": "publish" in visit.request.POST} if design.consent.publish else {}
    terms: dict[str, Any] = {"version": visit.study.version, "language": visit.reader.language}
    send_record(phone, visit.uid, "consent", supersedes=before and before.record_id, take_part=True, **agreed, **terms)
    return visit.onward("&story" if not before and (design.story or design.practice) else "")


def come_back(visit: Visit) -> HttpResponse:
    by_number = {str(number): person for number, person in visit.people.items()}
    visit.hand_over(by_number.get(visit.request.POST.get("number", "")))
    return visit.onward()


def limits_page(visit: Visit, person: Participant) -> HttpResponse | None:
    """None if there is nothing to ask, or they have chosen and do not ask to change it."""
    chosen = limits_of(person)
    if (chosen is not None and "limits" not in visit.request.GET) or not (asked := set(offered(visit.study))):
        return None
    standing = None if chosen is None else asked.intersection(chosen)
    choices = [(name, visit.phrase(name), left == standing) for name, left in _LIMITS.items() if left <= asked]
    return visit.page("limits", choices=choices)


def _choose_limits(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    if (left := _LIMITS.get(visit.request.POST.get("value", ""))) is not None:
        # What this study has stopped asking about stays as they chose it.
        set_limits(participant=person, without=left | (set(limits_of(person) or ()) - set(offered(visit.study))))
    return visit.onward()


def stop_page(visit: Visit, person: Participant) -> HttpResponse:
    count = local_digits(done_today(person, answered=True), visit.reader.language)
    design = visit.reader.design
    links = {
        "story": design.story or design.practice,
        "guidelines": design.guidelines or any(question.help for question in design.questions),
        "notices": standing_notices(visit.study).exists(),
        "background": design.asks_background,
    }
    return visit.page(
        "stop",
        thanks=visit.phrase("thanks").replace("{n}", count),
        pay=pay_in_words(person, visit.phrase, visit.reader.language),
        limits=offered(visit.study),
        links=[(name, visit.phrase(name)) for name, shown in links.items() if shown],
    )


def _next_person(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    visit.hand_over(None)
    return visit.onward()


def _personal_code(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    if phone.revoked:
        return visit.message("closed")
    code = local_digits(personal_invite(participant=person).grouped_code, visit.reader.language)
    return visit.page("personal-code", code=code, address=f"{visit.request.get_host()}/j")


def _erase(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    send_record(phone, person.uid, "withdrawal")
    person.refresh_from_db()
    if not person.withdrawn_at:
        return visit.message("erase_elsewhere")
    return farewell(visit, person, "erased")


def farewell(visit: Visit, person: Participant, phrase: str) -> HttpResponse:
    visit.hand_over(None)
    return visit.message(phrase, pay=pay_in_words(person, visit.phrase, visit.reader.language))


ACTIONS: dict[str, Callable[[Visit, Phone, Participant], HttpResponse]] = {
    "turn": _next_person,
    "personal-code": _personal_code,
    "limits": _choose_limits,
    "notices": plain_extras.open_notices,
    "background": plain_extras.give_background,
    "leave": lambda visit, phone, person: visit.message("erase_sure", confirm=True),
    "erase": _erase,
}
