"""Planning sessions, and a session's own page."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import audit
from annotation.models.pay import Scope
from annotation.models.studies import Role, Study
from annotation.pay.forms import RatesForm
from annotation.pay.ledger import totals
from annotation.pay.rates import Rates, Tariff, change_rates, change_session_rates
from annotation.pay.sheet import XLSX
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_on
from fieldstudy.fieldwork.codes import PAPER, first_slot_after_restore
from fieldstudy.fieldwork.earnings import earnings_of, earnings_sheet, rates_of
from fieldstudy.fieldwork.enrolment import set_revoked
from fieldstudy.fieldwork.forms import PaperForm, PlanForm, StepFormSet, steps_from
from fieldstudy.fieldwork.models.returns import Verdict
from fieldstudy.fieldwork.models.sessions import FieldSession, attendees
from fieldstudy.fieldwork.planning import change_plan, plan_session
from fieldstudy.fieldwork.readiness import readiness_of
from fieldstudy.fieldwork.review import contributions_of
from fieldstudy.fieldwork.runsheet import usual_steps, worded_steps
from fieldstudy.fieldwork.views.https import secure_origin


def session_or_404(study: Study, number: int) -> FieldSession:
    return get_object_or_404(study.field_sessions, number=number)


def workbook(content: bytes, name: str) -> HttpResponse:
    return HttpResponse(content, XLSX, headers={"Content-Disposition": content_disposition_header(True, name)})


@role_required(None, to_change=Role.RESEARCHER)
def session_list(request: Request, study: Study) -> HttpResponse:
    rates = RatesForm(request.POST or None, Rates.of(Tariff(study).for_new_sessions))
    if request.method == "POST" and rates.is_valid():
        change_rates(study=study, rates=rates.rates, by=request.user, scope=Scope.FIELD)
        keeping = [one for one in study.field_sessions.order_by("number") if rates_of(one) != rates.rates]
        messages.success(request, _("Saved. Each phone takes the new rate at its next sync."))
        if keeping:
            said = _("These sessions keep their own rates: %(names)s. Each one's can be changed with its plan.")
            messages.warning(request, said % {"names": ", ".join(map(str, keeping))})
        return redirect("field-sessions", study.slug)
    real_phones = Q(phones__slot__gt=PAPER, phones__phone__revoked=False)
    sessions = study.field_sessions.annotate(enrolled=Count("phones", filter=real_phones)).order_by("-date", "-number")
    came = dict(attendees(study).values_list("session_key").annotate(Count("pk")))
    context = {
        "sessions": [(session, came.get(session.key, 0)) for session in sessions],
        "waiting": contributions_of(study).filter(verdict=Verdict.WAITING).count(),
        "rates": rates,
    }
    return render(request, "fieldwork/sessions.html", context)


@role_required(Role.RESEARCHER)
def plan(request: Request, study: Study, number: int | None = None) -> HttpResponse:
    session = None if number is None else session_or_404(study, number)
    usual = {"date": timezone.localdate(), "overlap": min(max(study.labels_per_item, 2), 20)}
    planned, paid = (None, request.POST) if "rates" in request.POST else (request.POST or None, None)
    rates = RatesForm(paid, rates_of(session)) if session else None
    if session and rates and rates.is_valid():
        change_session_rates(study=study, session_key=session.key, rates=rates.rates, by=request.user)
        messages.success(request, _("Saved. Each phone takes the new rate at its next sync."))
        return redirect(session)
    form = PlanForm(planned, instance=session or FieldSession(**usual))
    shown = [step | {"position": at} for at, step in enumerate(session.steps if session else usual_steps(), start=1)]
    steps = StepFormSet(planned, initial=shown)
    if form.is_valid() and steps.is_valid():
        fields: dict[str, Any] = {"steps": steps_from(steps), "by": request.user, **form.cleaned_data}
        with errors_on(form):
            return redirect(change_plan(session=session, **fields) if session else plan_session(study=study, **fields))
    return render(request, "fieldwork/plan.html", {"session": session, "form": form, "steps": steps, "rates": rates})


@role_required(Role.FACILITATOR)
def session_page(request: Request, study: Study, number: int) -> HttpResponse:
    session = session_or_404(study, number)
    secure, paper = secure_origin(request), session.phones.filter(slot=PAPER).first()
    earnings, page = earnings_of(session), reverse("field-client", args=[session.address])
    phones = session.phones.exclude(slot=PAPER).select_related("phone").order_by("slot")
    context = {
        "session": session,
        "link": f"{secure or request.build_absolute_uri('/')[:-1]}{page}#{session.ticket}",
        "secure": secure,
        "phones": [(holder, readiness_of(holder)) for holder in phones],
        "restored_slot": first_slot_after_restore(session),
        "steps": worded_steps(session.steps),
        "paper": paper,
        "paper_readiness": paper and readiness_of(paper),
        "paper_form": PaperForm(initial={"people": paper.people if paper else session.people_per_phone}),
        "earnings": earnings,
        "totals": totals(earnings),
        "rates": rates_of(session),
        "notes": session.notes.select_related("participant").order_by("pk"),
    }
    return render(request, "fieldwork/session.html", context)


@require_POST
@role_required(Role.RESEARCHER)
def revoke(request: Request, study: Study, number: int, slot: int) -> HttpResponse:
    session = session_or_404(study, number)
    holder = get_object_or_404(session.phones.exclude(slot=PAPER), slot=slot)
    set_revoked(holder=holder, revoked="restore" not in request.POST, by=request.user)
    return redirect(session)


@role_required(Role.FACILITATOR)
def earnings(request: Request, study: Study, number: int | None = None) -> HttpResponse:
    sessions = list(study.field_sessions.order_by("number")) if number is None else [session_or_404(study, number)]
    audit.record(by=request.user, action="earnings.exported", study=study, subject=number or "")
    name = f"{study.slug}-earnings{f'-{number}' if number else ''}.xlsx"
    return workbook(earnings_sheet(study=study, sessions=sessions), name)
