"""Sending a filter of items to experts, and the page of the second round, which both studies have."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.studies import Role, Study
from annotation.quality.filters import STATES, ItemFilter
from annotation.rounds import returning, sending
from annotation.rounds.comparing import round_figures, with_prompts
from annotation.rounds.linking import not_asked, round_after, round_of
from annotation.rounds.tasks import SEND
from annotation.studies.creating import MOST_LABELS
from annotation.web.access import Request, holds, role_in, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from annotation.web.stale import unchanged
from annotation.web.translating import in_words
from mtbias.errors import UserError
from mtbias.messages import Message

MOST_ON_THE_SPOT, EXAMPLES = 1000, 5
_FILTERS = {
    "q": _("Words or an id"),
    "source": _("Source"),
    "sample": _("Frozen sample"),
    "label": _("Label"),
    "min_score": _("Score from"),
    "max_score": _("Score up to"),
}


class SendForm(forms.Form):
    labels_per_item = forms.IntegerField(
        label=_("Experts for each item"), min_value=1, max_value=MOST_LABELS, initial=1, required=False
    )


@role_required(Role.RESEARCHER)
def send_page(request: Request, study: Study) -> HttpResponse:
    listing = reverse("items", args=[study.slug])
    try:
        wanted = ItemFilter.from_params(request.GET)
        sending.check_sending(study, request.user)
    except UserError as error:
        messages.error(request, in_words(error))
        return redirect(listing)
    passing = sending.to_send(study, wanted)
    new = sorted(set(passing) - sending.sent_before(study))
    # The researcher agreed to these items, and not to whatever passes the filter by now.
    state, form = (len(passing), sum(passing)), SendForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form), unchanged(request, lambda: state):
            if len(new) > MOST_ON_THE_SPOT:
                params = {"filters": wanted.as_params(), **form.cleaned_data}
                return redirect(start_job(kind=SEND, study=study, params=params, by=request.user, merge=True))
            sent = sending.send_to_experts(study=study, wanted=wanted, by=request.user, **form.cleaned_data)
            messages.success(request, in_words(sent.summary))
            return redirect("second-round", study.slug)
    context = {
        "form": form,
        "state": state,
        "second": round_after(study),
        "count": len(new),
        "already": len(passing) - len(new),
        "examples": study.items.filter(pk__in=new[:EXAMPLES]).order_by("pk"),
        "back": f"{listing}?{urlencode(wanted.as_params())}",
    }
    return render(request, "workspace/rounds/send.html", context)


@role_required(Role.VIEWER)
@require_safe
def round_page(request: Request, study: Study) -> HttpResponse:
    context = round_context(study, request.user)
    if second := context.get("second"):
        batches = sending.sendings_to(second.experts).annotate(size=Count("origins")).select_related("by")
        context["sendings"] = [(one, _in_words(one.details.get("filter", {}))) for one in batches]
        context["not_asked"] = not_asked(second)
    return render(request, "workspace/rounds/round.html", context)


def round_context(study: Study, user: User) -> dict[str, Any]:
    """What Overview shows too. A role in one study opens nothing of the other."""
    if not (second := round_of(study)):
        return {}
    is_first = second.study_id == study.pk
    other, in_experts = second.experts if is_first else second.study, role_in(second.experts, user)
    context = {
        "second": second,
        "is_first": is_first,
        "other": other if role_in(other, user) else None,
        "manages_experts": holds(in_experts, Role.RESEARCHER),
    }
    if figures := is_first and round_figures(study):
        context |= {"round": figures, "compared": with_prompts(study, figures["questions"], get_language())}
    return context


def _in_words(params: dict[str, Any]) -> str:
    parts = [str(STATES[params["state"]][0])] if "state" in params else []
    parts += [f"{label}: {params[name]}" for name, label in _FILTERS.items() if name in params]
    return "; ".join(parts) or str(_("All items"))


@role_required(Role.RESEARCHER)
@require_POST
def return_labels(request: Request, study: Study) -> HttpResponse:
    with errors_as_messages(request):
        if "undo" in request.POST:
            count = returning.take_back_labels(study=study, by=request.user)
            said: str = Message("Took back the experts' labels for {n:,} item(s).", n=count)
        else:
            said = returning.return_labels(study=study, by=request.user).summary
        messages.success(request, in_words(said))
    return redirect("second-round", study.slug)
