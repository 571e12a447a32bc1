import json
from collections.abc import Iterable

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Min
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.held.forms import item_of, legible, mending_form
from annotation.held.resolving import ACCEPTED, accept, dismiss, id_is_taken, kind_of, waiting_withdrawals
from annotation.models.answers import HeldRecord
from annotation.models.studies import Role, Study
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_on
from annotation.web.translating import in_words
from mtbias.errors import UserError
from mtbias.messages import storable

AT_ONCE = 500
_SHOWN_CHARACTERS = 5000


@role_required(Role.VIEWER)
def held_page(request: Request, study: Study) -> HttpResponse:
    resolved = "resolved" in request.GET
    waiting = study.held_records.filter(resolution="")
    rows = study.held_records.exclude(resolution="") if resolved else waiting
    page = Paginator(rows.defer("payload").order_by("-pk"), 50).get_page(request.GET.get("page"))
    codes = dict(study.participants.filter(uid__in=[held.person for held in page]).values_list("uid", "code"))
    reasons = waiting.values("reason").annotate(count=Count("pk"), first=Min("pk")).filter(count__gt=1)
    context = {
        "page": page,
        "rows": [(held, codes.get(held.person, "")) for held in page],
        "resolved": resolved,
        "leaving": waiting_withdrawals(study).defer("payload")[:20],
        "reasons": reasons.order_by("-count")[:5],
    }
    return render(request, "workspace/held/list.html", context)


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def record_page(request: Request, study: Study, number: int) -> HttpResponse:
    held = get_object_or_404(study.held_records, pk=number)
    form = mending_form(request.POST or None, held)
    if form and form.is_valid():
        with errors_on(form):
            accept(held=held, by=request.user, changes=form.changes())
            messages.success(request, _("The record is mended and accepted."))
            return redirect("held", study.slug)
    context = {
        "held": held,
        "kind": kind_of(held),
        "form": form,
        "open": held.resolution != ACCEPTED,
        "item": item_of(held),
        "person": study.participants.filter(uid=held.person).first(),
        "id_is_taken": id_is_taken(held),
        "payload": legible(json.dumps(json.loads(held.payload), ensure_ascii=False, indent=2)[:_SHOWN_CHARACTERS]),
    }
    return render(request, "workspace/held/record.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def resolve(request: Request, study: Study, number: int) -> HttpResponse:
    """Accept or dismiss one record, or with `alike` all that wait for the same reason."""
    held = get_object_or_404(study.held_records, pk=number)
    accepting, records = "accept" in request.POST, [held]
    if "alike" in request.POST:
        alike = study.held_records.filter(resolution="", reason=held.reason).order_by("pk")[:AT_ONCE]
        # A withdrawal erases for good, so it is never accepted unseen.
        records = [one for one in alike if not (accepting and kind_of(one) == "withdrawal")]
    refusals = _resolve_each(request, records, accepting)
    if done := len(records) - len(refusals):
        said = _("Records accepted: %(count)d.") if accepting else _("Records set aside: %(count)d.")
        messages.success(request, said % {"count": done})
    if refusals:
        said = _("Still held: %(count)d. %(reason)s")
        reason = in_words(storable(refusals[0].message))[:500]
        messages.error(request, said % {"count": len(refusals), "reason": reason})
    return redirect("held-record", study.slug, held.pk) if refusals and not done else redirect("held", study.slug)


def _resolve_each(request: Request, records: Iterable[HeldRecord], accepting: bool) -> list[UserError]:
    refusals = []
    for held in records:
        try:
            if accepting:
                accept(held=held, by=request.user)
            else:
                dismiss(held=held, by=request.user)
        except UserError as error:
            refusals.append(error)
    return refusals
