"""Annotators' work, and what a researcher can do about it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.models.people import Kind, Participant
from annotation.models.studies import Role, Study
from annotation.quality import activity
from annotation.quality.answer_display import readable
from annotation.quality.forms import LeaveOutForm
from annotation.quality.leaving_out import set_left_out
from annotation.quality.snapshots import figures_of
from annotation.records.names import Name, names_of
from annotation.records.pooling import pool_of
from annotation.records.withdrawal import withdraw
from annotation.web.access import Request, role_required

PAGE_SIZE = 50
TABS = {"": gettext_lazy("So far"), "day": gettext_lazy("By day"), "week": gettext_lazy("By week")}
SHOWS = {"all": gettext_lazy("Taking part"), "quiet": gettext_lazy("Gone quiet"), "unbegun": gettext_lazy("Not begun")}


@role_required(Role.VIEWER)
@require_safe
def annotators_page(request: Request, study: Study) -> HttpResponse:
    figures = figures_of(study, "annotators")
    work: dict[str, Any] = figures.content or {}
    people, names = activity.people_of(study), names_of(study, role=request.role)
    newcomer = {"answered": 0, "unsure": 0, "skipped": 0, "unclear": 0, "flags": []}
    rows = [person | theirs for person in people if (theirs := work.get(str(person["pk"]), newcomer))]
    to_review = [row for row in rows if row["flags"] and not row["excluded"]]
    rows.sort(key=lambda row: (row["excluded"] or not row["flags"], -row["answered"], row["code"]))
    for row in rows:
        row |= {"name": names.get(row["pk"], Name(row["code"])), "kind": Kind(row["kind"]).label}
    shown, context = _chosen(request, rows)
    page = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))
    by = asked if (asked := request.GET.get("by", "")) in TABS else ""
    context |= {"figures": figures, "page": page, "to_review": to_review, "by": by, "tabs": TABS.items()}
    return render(
        request, "workspace/quality/annotators.html", context | (_work(request, study, by, shown) if by else {})
    )


def _chosen(request: Request, rows: list[dict[str, Any]]) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The rows that the address asks for. It names a group by one of its people, since addresses are logged."""
    of = {str(row["pk"]): name for row in rows if (name := row["name"].group or row["name"].note)}
    groups = sorted({name: number for number, name in of.items()}.items())
    group = of.get(request.GET.get("group", ""), "")
    within = [row for row in rows if not group or of.get(str(row["pk"])) == group]
    sets = {
        "all": [row for row in within if row["begun"]],
        "quiet": [row for row in within if row["quiet"]],
        "unbegun": [row for row in within if not row["begun"]],
    }
    show = asked if (asked := request.GET.get("show", "")) in sets else "all" if sets["all"] else "unbegun"
    begun = sum(row["begun"] for row in rows)
    return sets[show], {
        "show": show,
        "shows": [(name, SHOWS[name], len(some)) for name, some in sets.items() if some or name != "unbegun"],
        "counts": {"all": begun, "unbegun": len(rows) - begun},
        "group": group,
        "groups": [(number, name) for name, number in groups],
        "quiet_days": activity.QUIET_DAYS,
    }


def _named(periods: list[activity.Period]) -> list[str]:
    return [
        date_format(first, "D j M") if first == last else f"{date_format(first, 'j M')} – {date_format(last, 'j M')}"
        for first, last in periods
    ]


def _work(request: Request, study: Study, by: str, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Gives each row its `work`, period by period."""
    back = int(asked) if (asked := request.GET.get("back", "")).isdecimal() and len(asked) < 4 else 0
    periods = activity.periods(by, back=back)
    work, names, idle = activity.work_in(study, periods), _named(periods), [0] * len(periods)
    for row in rows:
        row["work"] = list(zip(names, work.get(row["pk"], idle), strict=True))
    together = [sum(counts) for counts in zip(idle, *(work.get(row["pk"], idle) for row in rows), strict=True)]
    return {"periods": names, "together": list(zip(names, together, strict=True)), "back": back}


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
        "name": names_of(study, role=request.role, only=[number])[number],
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
        numbers = ", ".join(result.release_names)
        messages.warning(request, _("These releases hold something of theirs: %(numbers)s.") % {"numbers": numbers})
    return redirect("annotators", study.slug)


def _participant(study: Study, number: int) -> Participant:
    return get_object_or_404(study.participants, pk=number, withdrawn_at=None)
