"""Annotators' work, and what a researcher can do about it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.models.people import Kind, Participant
from annotation.models.studies import Role, Study
from annotation.quality.answer_display import readable
from annotation.quality.forms import LeaveOutForm
from annotation.quality.leaving_out import set_left_out
from annotation.quality.snapshots import figures_of
from annotation.records.pooling import pool_of
from annotation.records.withdrawal import withdraw
from annotation.web.access import Request, role_required

PAGE_SIZE = 50


@role_required(Role.VIEWER)
@require_safe
def annotators_page(request: Request, study: Study) -> HttpResponse:
    figures = figures_of(study, "annotators")
    work: dict[str, Any] = figures.content or {}
    people = study.participants.filter(withdrawn_at=None).values("pk", "code", "kind", "excluded", "synced_at")
    newcomer = {"answered": 0, "unsure": 0, "skipped": 0, "unclear": 0, "flags": []}
    rows = [person | theirs for person in people if (theirs := work.get(str(person["pk"]), newcomer))]
    to_review = [row for row in rows if row["flags"] and not row["excluded"]]
    rows.sort(key=lambda row: (row["excluded"] or not row["flags"], -row["answered"], row["code"]))
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    for row in page:
        row["kind"] = Kind(row["kind"]).label
    return render(
        request, "workspace/quality/annotators.html", {"figures": figures, "page": page, "to_review": to_review}
    )


@role_required(Role.VIEWER)
@require_safe
def annotator_page(request: Request, study: Study, number: int) -> HttpResponse:
    participant, figures = _participant(study, number), figures_of(study, "annotators")
    work, pool = (figures.content or {}).get(str(number)), pool_of(study)
    first = pool.first
    page = Paginator(participant.answers.order_by("-pk").values_list("pk", flat=True), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    answers = participant.answers.filter(pk__in=list(page)).select_related("item").order_by("-pk")
    context = {
        "participant": participant,
        "figures": figures,
        "work": work,
        "usual": first.say(work["usual_answer"]["value"], get_language()) if work and first else "",
        "page": page,
        "answers": readable(answers, pool.designs, pool.set_aside),
        "form": LeaveOutForm(),
    }
    return render(request, "workspace/quality/annotator.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def leave_out(request: Request, study: Study, number: int, left_out: bool) -> HttpResponse:
    participant, form = _participant(study, number), LeaveOutForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["reason"][0]))
    elif job := set_left_out(participant=participant, left_out=left_out, by=request.user, **form.cleaned_data):
        return redirect(job)
    return redirect("annotator", study.slug, number)


@role_required(Role.RESEARCHER)
@require_POST
def withdraw_annotator(request: Request, study: Study, number: int) -> HttpResponse:
    participant = _participant(study, number)
    result = withdraw(participant=participant, by=request.user)
    erased = {"code": participant.code, "answers": result.answers, "items": len(result.item_ids)}
    messages.success(request, _("%(code)s has withdrawn. Erased: %(answers)d answers and %(items)d items.") % erased)
    if result.releases:
        numbers = ", ".join(map(str, result.releases))
        messages.warning(request, _("These releases hold something of theirs: %(numbers)s.") % {"numbers": numbers})
    return redirect("annotators", study.slug)


def _participant(study: Study, number: int) -> Participant:
    return get_object_or_404(study.participants, pk=number, withdrawn_at=None)
