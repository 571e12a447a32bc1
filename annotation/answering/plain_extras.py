"""With no JavaScript, beside the work: notices, the guidelines, and the background questions."""

import secrets
from collections.abc import Iterable

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from annotation.answering.audio import audio_response
from annotation.answering.notices import standing_notices
from annotation.answering.plain import send_record
from annotation.answering.plain_visit import Visit
from annotation.design.background import asked_background
from annotation.models.notices import Notice
from annotation.models.people import Participant, Phone

LONGEST_TYPED = 60


def asked_for(visit: Visit, person: Participant) -> HttpResponseBase | None:
    """What a link of the menu leads to. None if the request is for none of these."""
    asked, design, say = visit.request.GET, visit.reader.design, visit.reader.say
    if "guidelines" in asked:
        helps = [(say(question.prompt), say(question.help)) for question in design.questions if question.help]
        return visit.page("guidelines", guidelines=say(design.guidelines), helps=helps)
    if "background" in asked and design.asks_background:
        return _background_page(visit, person)
    if "notices" in asked:
        return _notices_page(visit, standing_notices(visit.study).reverse())
    if "hear" in asked:
        uid = asked["hear"].replace("\x00", "")
        return audio_response(get_object_or_404(standing_notices(visit.study).exclude(file=""), uid=uid), visit.request)
    return None


def unopened_notice(visit: Visit, person: Participant) -> HttpResponse | None:
    notice = standing_notices(visit.study).exclude(opened_by=person).first()
    return _notices_page(visit, [notice]) if notice else None


def unasked_background(visit: Visit, person: Participant) -> HttpResponse | None:
    """As in the client, it waits until they have seen what the work is."""
    due = visit.reader.design.asks_background and not person.background_asked and person.answers.exists()
    return _background_page(visit, person) if due and asked_background(visit.reader.design) else None


def _notices_page(visit: Visit, notices: Iterable[Notice]) -> HttpResponse:
    return visit.page("notices", notices=[(one.uid, visit.reader.say(one.text), bool(one.file)) for one in notices])


def _background_page(visit: Visit, person: Participant) -> HttpResponse:
    """It says which parts were given, and not what was said: the phone may be shared."""
    say = visit.reader.say
    parts = [
        {"name": part.name, "label": say(part.label), "given": part.name in person.background}
        | {"options": [(option.value, say(option.label)) for option in part.options]}
        for part in asked_background(visit.reader.design)
    ]
    return visit.page("background", parts=parts, longest=LONGEST_TYPED)


def open_notices(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    shown = visit.request.POST.getlist("notice")
    for uid in standing_notices(visit.study).exclude(opened_by=person).values_list("uid", flat=True):
        if uid in shown:
            send_record(phone, person.uid, "notice_opened", notice=uid)
    return visit.onward()


def give_background(visit: Visit, phone: Phone, person: Participant) -> HttpResponse:
    form, said = visit.request.POST, {}
    for part in asked_background(visit.reader.design):
        given = " ".join(form.get(part.name, "").replace("\x00", "").split())[:LONGEST_TYPED]
        if part.name in form.getlist("erase"):
            said[part.name] = ""
        elif given and (not part.options or given in [option.value for option in part.options]):
            said[part.name] = given
    send_record(phone, person.uid, "person", occasion=secrets.token_hex(8), background=said)
    return visit.onward()
