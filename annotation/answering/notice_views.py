"""The page from which notices are sent, and their recordings."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.answering.audio import audio_response
from annotation.answering.doors import by_code_or_token, token_of
from annotation.answering.invites import phone_of
from annotation.answering.notices import LONGEST_NOTICE, send_notice, standing_notices, take_back_notice
from annotation.answering.voices import LARGEST_VOICE
from annotation.design.phrases import language_name
from annotation.models.people import Kind
from annotation.models.studies import Role, Study
from annotation.records.names import names_of
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_on

PAGE_SIZE = 10


class NoticeForm(forms.Form):
    """A box for each of the study's languages."""

    def __init__(self, data: Any, languages: tuple[str, ...]) -> None:
        super().__init__(data, prefix="text")
        for code in languages:
            box = forms.Textarea({"rows": 2, "lang": code, "dir": "auto"})
            self.fields[code] = forms.CharField(
                label=language_name(code), max_length=LONGEST_NOTICE, required=False, widget=box
            )


@role_required(Role.RESEARCHER)
def notices_page(request: Request, study: Study) -> HttpResponse:
    form = NoticeForm(request.POST if request.method == "POST" else None, study.design.languages)
    if form.is_valid():
        with errors_on(form):
            files = request.FILES.getlist("audio")
            recording = files[0].read(LARGEST_VOICE + 1) if files else b""
            send_notice(study=study, text=form.cleaned_data, recording=recording, by=request.user)
            messages.success(request, _("The notice is waiting for each phone's next sync."))
            return redirect("notices", study.slug)
    counted = study.notices.annotate(opened=Count("opened_by")).select_related("by")
    standing_first = counted.order_by(F("taken_back_at").desc(nulls_first=True), "-pk")
    page = Paginator(standing_first, PAGE_SIZE).get_page(request.GET.get("page"))
    _note_unopened(request, study, page)
    # A refusal is not kept for a second sending, and this page holds labels.
    return render(request, "workspace/notices.html", {"form": form, "page": page}, status=400 if form.errors else 200)


def _note_unopened(request: Request, study: Study, page: Any) -> None:
    """Gives each notice the names of those who are not known to have opened it."""
    people = study.participants.filter(kind=Kind.PHONE, takes_part=True).order_by("pk").values_list("pk", flat=True)
    names = names_of(study, role=request.role)
    opened = set(study.notices.filter(pk__in=[one.pk for one in page]).values_list("pk", "opened_by"))
    for notice in page:
        notice.unopened = [names[pk] for pk in people if (notice.pk, pk) not in opened]


@role_required(Role.RESEARCHER)
@require_POST
def take_back(request: Request, study: Study, number: int) -> HttpResponse:
    take_back_notice(notice=get_object_or_404(study.notices, pk=number), by=request.user)
    messages.success(request, _("The notice is taken back. A phone may still show it until its next sync."))
    return redirect("notices", study.slug)


@role_required(Role.RESEARCHER)
@require_safe
def recording(request: Request, study: Study, number: int) -> HttpResponseBase:
    return audio_response(get_object_or_404(study.notices.exclude(file=""), pk=number), request)


@by_code_or_token
@require_safe
def recording_for_phone(request: HttpRequest, study: Study, uid: str) -> HttpResponseBase:
    phone = phone_of(token_of(request))
    if phone is None or phone.study_id != study.pk or phone.revoked:
        raise Http404
    response = audio_response(get_object_or_404(standing_notices(study).exclude(file=""), uid=uid), request)
    response["Cache-Control"] = "no-store"  # The phone keeps its own copy.
    return response
