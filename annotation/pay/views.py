"""The pay page, which Annotators leads to, and one person's payments."""

import json
from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation import audit
from annotation.models.pay import Scope
from annotation.models.studies import Role, Study
from annotation.pay import payments
from annotation.pay.forms import RatesForm
from annotation.pay.ledger import Line, ledger, totals
from annotation.pay.money import figure, read_amount
from annotation.pay.payments import Due, Marked
from annotation.pay.rates import Rates, Tariff, change_rates, correct_rate, pay_earlier_work
from annotation.pay.sessions import FIELD
from annotation.pay.sheet import XLSX, earnings_sheet
from annotation.records.names import names_of
from annotation.web.access import Request, role_required
from annotation.web.feedback import back, errors_as_messages, errors_on
from annotation.web.stale import unchanged
from mtbias.errors import UserError
from mtbias.messages import Message

PAGE_SIZE = 100


def _rates_seen(study: Study) -> list[Any]:
    return list(study.rates.order_by("pk").values_list("key", "corrections"))


def _shown(lines: list[Line]) -> str:
    return json.dumps([[line.uid, figure(line.owed), line.entries] for line in lines if line.owed > 0])


def _dues(request: Request) -> list[Due]:
    try:
        shown = json.loads(request.POST.get("shown", ""))
        return [
            Due(str(uid).encode("ascii").decode().replace("\0", ""), read_amount(amount), int(entries))
            for uid, amount, entries in shown
        ]
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise UserError(Message("The form does not say who was paid. Open the page again.")) from None


@role_required(Role.RESEARCHER)
def pay_page(request: Request, study: Study) -> HttpResponse:
    tariff, sessions = Tariff(study), FIELD.sessions.by_key(study)
    without = () if sessions and not tariff.latest(Scope.FIELD) else ("for_attending",)
    form = RatesForm(request.POST or None, Rates.of(tariff.latest(Scope.STUDY)), without=without)
    if form.is_valid():
        with errors_on(form):
            with unchanged(request, lambda: _rates_seen(study)):
                change_rates(study=study, rates=form.rates, by=request.user)
            messages.success(request, _("Saved. Each phone takes the new rate at its next sync."))
            return redirect("pay", study.slug)
    lines = ledger(study, tariff=tariff)
    page = Paginator(sorted(lines, key=lambda line: line.owed <= 0), PAGE_SIZE).get_page(request.GET.get("page"))
    names = names_of(study, role=request.role, only=[line.number for line in page if line.number])
    answers = sum((Counter(line.by_rate) for line in lines), Counter[str]())
    own = {key: sessions.get(session) for session, key in tariff.kept.items()}
    standing = Q(reversed_at=None)
    context = {
        "form": form,
        "seen": _rates_seen(study),
        "pays": tariff.pays or any(line.entries for line in lines),
        "has_rate": bool(tariff.latest(Scope.STUDY) or tariff.latest(Scope.FIELD)),
        "field_has_own": bool(tariff.latest(Scope.FIELD)),
        "has_sessions": bool(sessions),
        "totals": totals(lines),
        "page": page,
        "rows": [(line, names.get(line.number or 0)) for line in page],
        "shown": _shown(lines),
        "people_owed": sum(line.owed > 0 for line in lines),
        "unpriced": sum(line.unpriced for line in lines),
        "rates": [(rate, answers[rate.key], own.get(rate.key)) for rate in reversed(tariff.rates.values())],
        "paydays": payments.payments_of(study)
        .values("key")
        .annotate(when=Max("at"), last=Max("pk"), people=Count("pk"), standing=Count("pk", filter=standing))
        .filter(people__gt=1)
        .order_by("-last"),
    }
    # A refusal is not kept for a second sending, and this page holds labels.
    return render(request, "workspace/pay/ledger.html", context, status=400 if form.errors else 200)


@role_required(Role.RESEARCHER)
def rate_page(request: Request, study: Study, key: str = "") -> HttpResponse:
    """Putting one rate right; with no key, pricing the work from before any."""
    tariff = Tariff(study)
    if key and key not in tariff.rates:
        raise Http404
    rate = tariff.rates[key] if key else tariff.latest(Scope.EARLIER)
    without = [*([] if FIELD.sessions.by_key(study) else ["for_attending"]), *([] if key else ["currency"])]
    usual = rate or tariff.latest(Scope.STUDY) or tariff.latest(Scope.FIELD)
    form = RatesForm(request.POST or None, Rates.of(usual), without=without)
    if form.is_valid():
        with errors_on(form):
            with unchanged(request, lambda: _rates_seen(study)):
                if key:
                    correct_rate(study=study, key=key, rates=form.rates, by=request.user)
                else:
                    pay_earlier_work(study=study, rates=form.rates, by=request.user)
            messages.success(request, _("Saved. That work has been priced again."))
            return redirect("pay", study.slug)
    answers = sum(line.by_rate[rate.key] if rate else line.unpriced for line in ledger(study, tariff=tariff))
    context = {"form": form, "seen": _rates_seen(study), "rate": rate if key else None, "answers": answers}
    return render(request, "workspace/pay/rate.html", context)


@role_required(Role.RESEARCHER)
@require_safe
def person_page(request: Request, study: Study, uid: str) -> HttpResponse:
    if not (lines := ledger(study, only=[uid])):
        raise Http404
    line = lines[0]
    context = {
        "line": line,
        "name": names_of(study, role=request.role, only=[line.number or 0]).get(line.number or 0, line.code),
        "shown": _shown(lines),
        "amount": figure(line.owed),
        "payments": payments.payments_of(study).filter(account__person=uid).order_by("-pk"),
    }
    return render(request, "workspace/pay/person.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def mark(request: Request, study: Study) -> HttpResponse:
    with errors_as_messages(request):
        dues = _dues(request)
        if "amount" in request.POST and len(dues) == 1 and (lines := ledger(study, only=[dues[0].uid])):
            dues = [payments.part_of(dues[0], request.POST["amount"], lines[0].currency)]
        _tell(request, payments.mark_paid(study=study, dues=dues, by=request.user))
    return back(request, "pay", study.slug)


def _tell(request: Request, marked: Marked) -> None:
    if marked.paid:
        messages.success(request, _("Payments marked: %(count)d.") % {"count": len(marked.paid)})
    if marked.passed_over:
        said = _("Not marked, because their payments changed while your page was open: %(codes)s.")
        messages.warning(request, said % {"codes": ", ".join(marked.passed_over)})


@role_required(Role.RESEARCHER)
@require_POST
def reverse(request: Request, study: Study) -> HttpResponse:
    key, code = (request.POST.get(name, "").replace("\0", "") for name in ("payment", "code"))
    with errors_as_messages(request):
        if count := payments.reverse_payment(study=study, key=key, code=code, by=request.user):
            messages.success(request, _("Payments reversed: %(count)d.") % {"count": count})
        else:
            messages.warning(request, _("That was reversed already."))
    return back(request, "pay", study.slug)


@role_required(Role.RESEARCHER)
@require_safe
def sheet(request: Request, study: Study) -> HttpResponse:
    audit.record(by=request.user, action="earnings.exported", study=study)
    content = earnings_sheet(study=study, lines=ledger(study), role=request.role)
    disposition = content_disposition_header(True, f"{study.slug}-earnings.xlsx")
    return HttpResponse(content, XLSX, headers={"Content-Disposition": disposition})
