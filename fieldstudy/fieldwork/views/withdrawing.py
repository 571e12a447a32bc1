"""Withdrawal by a researcher who has been asked to, and by whoever holds a card's secret."""

import hmac
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from annotation.models.studies import Role, Study
from annotation.pay.ledger import owed_to
from annotation.web.access import Request, public, role_required
from annotation.web.errors import slow_down
from annotation.web.throttle import WRONG_CODES, address_of
from fieldstudy.fieldwork.attendance import withdraw_card
from fieldstudy.fieldwork.codes import card_secret, known_holder, read_code
from fieldstudy.fieldwork.material import shipped


@role_required(Role.FACILITATOR)
def by_the_team(request: Request, study: Study) -> HttpResponse:
    typed = (request.POST.get("code") or request.GET.get("code") or "").strip().replace("\0", "")
    found = read_code(study, typed)
    code = found[1] if found else ""
    person = known_holder(*found) if found else None
    context: dict[str, Any] = {"typed": typed, "code": code, "person": person, "result": None, "error": ""}
    if typed and not found:
        context["error"] = _("That is not the code on a card of this study. A code looks like F3-2-07.")
    elif request.method == "POST" and not request.POST.get("asked"):
        context["error"] = _("Tick the box to say that they asked for it themselves.")
    elif request.method == "POST" and found:
        context["result"] = withdraw_card(session=found[0], code=code, by=request.user)
    return render(request, "fieldwork/withdraw.html", context)


# The secret in the address is the proof, so there is no cookie for another site to borrow.
@public
@csrf_exempt
@never_cache
def by_card(request: HttpRequest, study_id: int, code: str, secret: str) -> HttpResponse:
    if wait := WRONG_CODES.wait(address_of(request)):
        return slow_down(request, wait)
    study = get_object_or_404(Study, pk=study_id)
    found = read_code(study, code)
    if not (found and hmac.compare_digest(card_secret(*found).encode(), secret.lower().encode())):
        WRONG_CODES.spend(address_of(request))
        raise Http404
    if request.method == "POST":
        withdraw_card(session=found[0], code=found[1], by=None)
    holder = known_holder(*found)
    context = {
        "code": found[1],
        "words": shipped("sheets"),
        "languages": ["bn", "en"],
        "erased": holder and holder.withdrawn_at,
        "owed": holder and owed_to(holder),
    }
    response = render(request, "fieldwork/card.html", context)
    response["Referrer-Policy"] = "no-referrer"
    return response
