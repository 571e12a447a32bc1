"""The pages for a browser with no JavaScript: one route, whose forms say what was pressed."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from annotation.answering import checks
from annotation.answering import plain_extras as extras
from annotation.answering import plain_people as people
from annotation.answering.assignment import deal
from annotation.answering.doors import by_code
from annotation.answering.invites import InviteClosed
from annotation.answering.kit import consent_since, pictures_of
from annotation.answering.plain import FORMS, Draft, done_today, store_draft, tappable, value_from
from annotation.answering.plain_visit import Visit
from annotation.design.types import SPANS
from annotation.models.answers import Outcome
from annotation.models.invites import Invite
from annotation.models.people import Participant, Phone
from annotation.models.studies import Status
from annotation.pay.phones import unclaimed
from mtbias.errors import UserError


@by_code
def plain(request: HttpRequest, invite: Invite) -> HttpResponseBase:
    visit = Visit(request, invite)
    try:
        response = _act(visit) if request.method == "POST" else people.arrive(visit) or _show(visit)
    except InviteClosed:
        response = visit.message("link_closed")
    return visit.keep(response)


def _why_not_now(visit: Visit) -> str:
    """The phrase for a study that takes no answers from this phone; empty if it does."""
    if visit.phone and visit.phone.revoked:
        return "stray" if visit.phone.stray else "closed"
    return {Status.OPEN: "", Status.CLOSED: "closed"}.get(Status(visit.study.status), "paused")


def _show(visit: Visit) -> HttpResponseBase:
    study, participant, asked = visit.study, visit.participant, visit.request.GET
    if participant and "stop" in asked:
        return people.stop_page(visit, participant)
    if not participant and (leaver := unclaimed(visit.phone, visit.uid)):
        return people.farewell(visit, leaver, "pay_left")
    # Before the study's state, since they may have come back to withdraw.
    if not participant and visit.people and "new" not in asked:
        return visit.page("who", people=[visit.badge(number) for number in visit.people])
    # A notice may be what says why the study is paused.
    if participant and participant.takes_part and visit.phone and not visit.phone.revoked:
        if "story" in asked:
            return _story(visit)
        if page := extras.asked_for(visit, participant) or extras.unopened_notice(visit, participant):
            return page
    if reason := _why_not_now(visit):
        return visit.message(reason)
    if not visit.phone and not visit.invite.open:
        raise InviteClosed
    consents = participant.consents.filter(version__gte=consent_since(study)) if participant else None
    if not (participant and participant.takes_part and consents and consents.exists()):
        return people.consent_page(visit)
    asking = people.limits_page(visit, participant) or extras.unasked_background(visit, participant)
    return asking or checks.before_work(visit, participant) or _work(visit, participant)


def _work(visit: Visit, participant: Participant) -> HttpResponse:
    study = visit.study
    if study.daily_cap and done_today(participant) >= study.daily_cap:
        return visit.message("enough_today")
    item = study.items.filter(pk__in=deal(study=study, participant=participant, size=1)).first()
    if item is None:
        return visit.message("finished", last=visit.request.GET.get("last"))
    return _ask(visit, participant, Draft.begin(participant=participant, item=item))


def _story(visit: Visit) -> HttpResponse:
    design, say = visit.reader.design, visit.reader.say
    scenes = [(pictures_of(design)[scene.picture], say(scene.text), "") for scene in design.story]
    examples = [("", say(one.text), say(one.explanation)) for one in checks.explained_practice(visit)]
    return visit.page("story", scenes=scenes + examples)


def _ask(visit: Visit, participant: Participant, draft: Draft, notice: str = "") -> HttpResponse:
    question, item, say = draft.question, draft.item, visit.reader.say
    assert question is not None
    drawn = pictures_of(draft.design)
    refused_text = visit.request.POST.get("value", "") if notice else ""
    return visit.page(
        "question",
        draft=visit.sign(draft),
        item=item,
        compares=question.kind.texts,
        asker=f"phone/plain/ask/{FORMS[question.kind][0]}.html",
        prompt=say(question.prompt),
        options=[(option.value, say(option.label), drawn.get(option.picture or "")) for option in question.options],
        words=tappable(item.text) if question.kind is SPANS else [],
        typed=(refused_text or draft.opening_text(participant, question)) if question.kind.written else "",
        last=visit.request.GET.get("last"),
        notice=notice,
    )


def _act(visit: Visit) -> HttpResponse:
    action = visit.request.POST.get("action", "answer")
    if visit.request.POST.get("turn", "") != visit.turn:
        return visit.onward()
    if action == "agree":
        return visit.onward() if _why_not_now(visit) else people.agree(visit)
    if action == "decline":
        return visit.message("declined")
    if "number" in visit.request.POST:
        return people.come_back(visit)
    if not (visit.phone and visit.participant):
        return visit.onward()
    if act := (people.ACTIONS | checks.ACTIONS).get(action):
        return act(visit, visit.phone, visit.participant)
    return _answer(visit, visit.phone, visit.participant, action)


def _answer(visit: Visit, phone: Phone, participant: Participant, action: str) -> HttpResponse:
    form = visit.request.POST
    draft = visit.draft_from(form.get("last" if action == "undo" else "draft", ""))
    # Nothing is taken back that cannot be answered again.
    if draft is None or (action == "undo" and _why_not_now(visit)):
        return visit.onward()
    if action == "undo":
        store_draft(phone=phone, participant=participant, draft=draft, status=Outcome.RETRACTED)
        return _ask(visit, participant, draft)
    question = draft.question
    assert question is not None
    if action == "answer":
        try:
            draft.take(question, value_from(form, question, draft.item))
        except UserError:
            return _ask(visit, participant, draft, visit.phrase("choose_again"))
    going_on = action == "answer" and draft.question is not None
    if draft.worth_keeping or not going_on:
        left = Outcome.UNCLEAR if action == "unclear" else Outcome.SKIPPED
        status = Outcome.ANSWERED if draft.worth_keeping else left
        store_draft(phone=phone, participant=participant, draft=draft, status=status)
    if going_on:
        return _ask(visit, participant, draft)
    return visit.onward(f"&last={visit.sign(replace(draft, values={}, asked=0))}")
