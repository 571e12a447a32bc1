"""The pages for a browser with no JavaScript: one route, whose forms say what was pressed."""

import json
import uuid
from dataclasses import dataclass
from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect

from annotation.answering.assignment import deal
from annotation.answering.doors import by_code, plain_response
from annotation.answering.invites import InviteClosed, join, phone_of
from annotation.answering.kit import consent_since, pictures_of
from annotation.answering.page import Reader
from annotation.answering.plain import Draft, done_today, send_record, store_draft, value_from
from annotation.design.phrases import local_digits
from annotation.models.answers import Outcome
from annotation.models.invites import Invite
from annotation.models.people import Participant, Phone
from annotation.models.studies import Status
from annotation.tokens import new_token
from mtbias.errors import UserError
from mtbias.text.words import words

_YEAR = 365 * 24 * 3600


@dataclass
class Visit:
    """One request, and who is behind it. A cookie holds the phone's token and the uid of whoever has the turn."""

    request: HttpRequest
    invite: Invite
    reader: Reader
    token: str
    uid: str
    phone: Phone | None = None
    participant: Participant | None = None

    def page(self, template: str, **context: Any) -> HttpResponse:
        shared = {"csrf_token": get_token(self.request), "person": self.participant is not None}
        return plain_response(self.request, f"plain/{template}", self.reader.context | shared | context)

    def message(self, phrase: str, **context: Any) -> HttpResponse:
        return self.page("message", message=self.reader.context["phrases"][phrase], **context)

    def onward(self, query: str = "") -> HttpResponse:
        return redirect(f"{self.request.path}?lang={self.reader.language}{query}")


@by_code
def plain(request: HttpRequest, invite: Invite) -> HttpResponse:
    cookie = f"uthan-{invite.study_id}"
    token, _, uid = request.get_signed_cookie(cookie, default="").partition(" ")  # type: ignore[union-attr]
    reader = Reader(invite.study, invite.study.design, request.GET.get("lang", ""))
    visit = Visit(request, invite, reader, token or new_token(), uid or str(uuid.uuid4()), phone_of(token))
    if visit.phone:
        visit.participant = visit.phone.participants.filter(uid=uid, withdrawn_at=None).first()
    try:
        response = _act(visit) if request.method == "POST" else _show(visit)
    except InviteClosed:
        response = visit.message("link_closed")
    value = f"{visit.token} {visit.uid}"
    response.set_signed_cookie(
        cookie, value, max_age=_YEAR, path="/j/", httponly=True, samesite="Lax", secure=request.is_secure()
    )
    return response


def _show(visit: Visit) -> HttpResponse:
    study, participant, say = visit.invite.study, visit.participant, visit.reader.say
    design = visit.reader.design
    if not visit.phone and not visit.invite.open:
        raise InviteClosed
    if participant and "stop" in visit.request.GET:
        count = local_digits(done_today(participant), visit.reader.language)
        return visit.page("stop", thanks=visit.reader.context["phrases"]["thanks"].replace("{n}", count))
    consents = participant.consents.filter(version__gte=consent_since(study)) if participant else None
    if not (participant and participant.takes_part and consents and consents.exists()):
        return visit.page("consent", take_part=say(design.consent.take_part), publish=say(design.consent.publish))
    if "story" in visit.request.GET:
        scenes = [(pictures_of(design)[scene.picture], say(scene.text), "") for scene in design.story]
        return visit.page(
            "story", scenes=scenes + [("", say(one.text), say(one.explanation)) for one in design.practice]
        )
    if study.status != Status.OPEN or (visit.phone and visit.phone.revoked):
        return visit.message("paused" if study.status in (Status.DRAFT, Status.PAUSED) else "closed")
    if study.daily_cap and done_today(participant) >= study.daily_cap:
        return visit.message("enough_today")
    item = study.items.filter(pk__in=deal(study=study, participant=participant, size=1)).first()
    if item is None:
        return visit.message("finished", last=visit.request.GET.get("last"))
    return _ask(visit, Draft(item, study.version, design))


def _signer(visit: Visit) -> signing.Signer:
    # A form left on the screen must not answer for whoever has the phone next.
    return signing.Signer(salt=f"plain {visit.invite.study_id} {visit.uid}")


def _ask(visit: Visit, draft: Draft, notice: str = "") -> HttpResponse:
    question, item, say = draft.question, draft.item, visit.reader.say
    assert question is not None
    drawn = pictures_of(visit.reader.design)
    return visit.page(
        "question",
        draft=_signer(visit).sign_object([item.pk, draft.version, json.dumps(draft.values), draft.asked]),
        item=item,
        type=question.type,
        prompt=say(question.prompt),
        options=[(option.value, say(option.label), drawn.get(option.picture or "")) for option in question.options],
        words=words(item.text) if question.type == "spans" else [],
        last=visit.request.GET.get("last"),
        notice=notice,
    )


def _act(visit: Visit) -> HttpResponse:
    action = visit.request.POST.get("action", "answer")
    if action == "agree":
        return _agree(visit)
    if action == "decline":
        return visit.message("declined")
    if not (visit.phone and visit.participant):
        return visit.onward()
    if action == "turn":
        visit.uid = str(uuid.uuid4())
        return visit.onward()
    if action == "leave":
        return visit.message("erase_sure", confirm=True)
    if action == "erase":
        send_record(visit.phone, visit.uid, "withdrawal")
        visit.participant.refresh_from_db()
        if not visit.participant.withdrawn_at:
            return visit.message("erase_elsewhere")
        visit.uid, visit.participant = str(uuid.uuid4()), None
        return visit.message("erased")
    return _answer(visit, visit.phone, visit.participant, action)


def _agree(visit: Visit) -> HttpResponse:
    invite, design = visit.invite, visit.reader.design
    phone = visit.phone if visit.phone and not invite.participant else join(invite=invite, token=visit.token)
    if invite.participant:
        visit.uid = invite.participant.uid
    elif phone.participants.filter(uid=visit.uid).exclude(withdrawn_at=None).exists():
        visit.uid = str(uuid.uuid4())
    known = phone.participants.filter(uid=visit.uid).first()
    before = known.consents.order_by("pk").last() if known else None
    send_record(phone, visit.uid, "person", language=visit.reader.language)
    agreed = {"take_part": True, "publish": "publish" in visit.request.POST, "record": bool(known and known.may_record)}
    terms = {"version": invite.study.version, "language": visit.reader.language}
    send_record(phone, visit.uid, "consent", supersedes=before and before.record_id, **agreed, **terms)
    return visit.onward("&story" if not known and (design.story or design.practice) else "")


def _answer(visit: Visit, phone: Phone, participant: Participant, action: str) -> HttpResponse:
    form, study = visit.request.POST, visit.invite.study
    try:
        item_id, version, values, asked = _signer(visit).unsign_object(
            form.get("last" if action == "undo" else "draft", "")
        )
    except signing.BadSignature:
        return visit.onward()
    if not (item := study.items.filter(pk=item_id).first()):
        return visit.onward()
    draft = Draft(item, version, study.questionnaires.get(version=version).design, json.loads(values), asked)
    if action == "undo":
        store_draft(phone=phone, participant=participant, draft=draft, status=Outcome.RETRACTED)
        return _ask(visit, draft)
    question = draft.question
    assert question is not None
    if action == "answer":
        try:
            draft.take(question, value_from(form, question, item))
        except UserError:
            return _ask(visit, draft, visit.reader.context["phrases"]["choose_again"])
    going_on = action == "answer" and draft.question is not None
    if draft.enough or not going_on:
        left = Outcome.UNCLEAR if action == "unclear" else Outcome.SKIPPED
        store_draft(
            phone=phone, participant=participant, draft=draft, status=Outcome.ANSWERED if draft.enough else left
        )
    if going_on:
        return _ask(visit, draft)
    return visit.onward(f"&last={_signer(visit).sign_object([item_id, version, '{}', 0])}")
