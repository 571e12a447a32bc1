"""Adjudication, one disputed item after another."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from annotation.design.types import MULTI
from annotation.models.studies import Role, Study
from annotation.quality.decisions import decide, decision_state, waiting_disputes
from annotation.quality.gold import make_gold
from annotation.quality.questions import first_question
from annotation.quality.views.items import item_context
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_as_messages
from annotation.web.stale import unchanged
from mtbias.messages import Message


@role_required(Role.RESEARCHER)
@require_safe
def disputes_page(request: Request, study: Study) -> HttpResponse:
    """`from` is the item at which to look for the next dispute; `decided` is one whose decision can be undone."""
    waiting = waiting_disputes(study)
    item = waiting.filter(pk__gte=_number(request, "from")).first() or waiting.first()
    context = item_context(request, study, item) if item else {}
    last, first = study.items.filter(pk=_number(request, "decided")).exclude(decision="").first(), first_question(study)
    if last and first:
        context |= {
            "last": last,
            "last_state": decision_state(last.pk),
            "last_label": first.say(last.decision, get_language()),
        }
    return render(request, "workspace/quality/disputes.html", context | {"waiting": waiting.count()})


@role_required(Role.RESEARCHER)
@require_POST
def decide_item(request: Request, study: Study, number: int) -> HttpResponse:
    item = get_object_or_404(study.items, pk=number)
    value = MULTI.vote(request.POST.getlist("tick")) if "ticked" in request.POST else request.POST.get("value", "")
    stale = Message("Someone else decided or changed this item while your page was open. Nothing was saved.")
    decided = None
    with errors_as_messages(request), unchanged(request, lambda: decision_state(item.pk), message=stale):
        note, question = request.POST.get("note", ""), request.POST.get("question")
        decision = decide(item=item, question=question, value=value, note=note, by=request.user)
        if "gold" in request.POST and decision.value and not question:
            make_gold(study=study, item_ids=[item.pk], value=decision.value, explanation=note, by=request.user)
        decided = decision
    if "queue" not in request.POST or decided is None:
        return redirect("item", study.slug, item.pk)
    return redirect(f"{reverse('disputes', args=[study.slug])}?{urlencode({'from': item.pk, 'decided': item.pk})}")


def _number(request: Request, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else 0
