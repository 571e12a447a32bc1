"""The researchers' side: the invites page, and hearing recordings."""

from datetime import date, datetime, time
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from annotation.answering.audio import audio_response
from annotation.answering.invites import MOST_PHONES, create_invite, revoke_invite
from annotation.answering.page import is_loopback
from annotation.design.phrases import local_digits
from annotation.models.studies import Role, Study
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_on
from annotation.web.qr import qr_image


class InviteForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("Who is it for?"),
        help_text=gettext_lazy("A place or a team. Researchers see it beside its people. For names, use the roster."),
        max_length=200,
        required=False,
    )
    limit = forms.IntegerField(
        label=gettext_lazy("Most phones"),
        help_text=gettext_lazy("Leave it empty for any number. Several people can share one phone."),
        min_value=1,
        max_value=MOST_PHONES,
        required=False,
    )
    last_day = forms.DateField(
        label=gettext_lazy("Last day to join"),
        help_text=gettext_lazy("Phones that have joined go on after it."),
        widget=forms.DateInput({"type": "date", "max": "2999-12-31"}),
        required=False,
    )

    def invite_fields(self) -> dict[str, Any]:
        day = self.cleaned_data["last_day"]
        end = day and timezone.make_aware(datetime.combine(min(day, date(2999, 12, 31)), time.max))
        return {"note": self.cleaned_data["note"], "limit": self.cleaned_data["limit"], "expires_at": end}


@role_required(Role.RESEARCHER)
def invites(request: Request, study: Study) -> HttpResponse:
    form = InviteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form):
            made = create_invite(study=study, by=request.user, **form.invite_fields())
            return redirect("invite", study.slug, made.pk)
    counted = study.invites.annotate(joined=Count("phones")).select_related("participant").order_by("revoked", "-pk")
    personal = counted.filter(participant__label="", participant__withdrawn_at=None)
    context = {"form": form, "invites": counted.filter(participant=None), "personal": personal}
    context["listed"] = study.participants.exclude(label="").count()
    return render(request, "workspace/invites/list.html", context)


@role_required(Role.RESEARCHER)
@require_safe
def invite(request: Request, study: Study, pk: int) -> HttpResponse:
    shown = get_object_or_404(study.invites.filter(participant=None), pk=pk)
    link = request.build_absolute_uri(shown.get_absolute_url())
    context = {
        "invite": shown,
        "link": link,
        "short_link": f"{request.get_host()}/j",
        "bengali_code": local_digits(shown.grouped_code, "bn"),
        "qr": qr_image(link, scale=8),
        "only_here": is_loopback(request),
    }
    return render(request, "workspace/invites/invite.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def revoke(request: Request, study: Study, pk: int) -> HttpResponse:
    stop_phones = "stop_phones" in request.POST
    revoke_invite(invite=get_object_or_404(study.invites, pk=pk), stop_phones=stop_phones, by=request.user)
    messages.success(request, _("The invite is revoked. No new phone can join by it."))
    return redirect("invites", study.slug)


@role_required(Role.RESEARCHER)
@require_safe
def clip(request: Request, study: Study, uid: str) -> HttpResponseBase:
    """Consent to record says that only researchers will hear it, so a viewer may not."""
    return audio_response(get_object_or_404(study.clips, uid=uid), request)


@role_required(None)
@require_safe
def voice(request: Request, study: Study, pk: int) -> HttpResponseBase:
    return audio_response(get_object_or_404(study.voices, pk=pk), request)
