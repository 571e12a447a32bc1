"""A session's report, and all sessions side by side."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotation.models.studies import Role, Study
from annotation.web.access import Request, role_required
from fieldstudy.fieldwork.material import say, shipped
from fieldstudy.fieldwork.views.sessions import session_or_404
from mtbias.charts import Axis, Range, range_chart
from mtbias.statistics.intervals import Proportion

if TYPE_CHECKING:
    from fieldstudy.fieldwork.report import Learning


def _share(label: str, share: Proportion, *, hollow: bool = False) -> Range:
    return Range(label, share.rate, share.low, share.high, hollow=hollow)


def _chart(rows: list[Range], title: str) -> SafeString:
    return mark_safe(range_chart(rows, axis=Axis(title), title=title) if rows else "")


def _learning_chart(named: Iterable[tuple[str, "Learning"]]) -> SafeString:
    rows = []
    for name, learning in named:
        if learning.people:
            rows.append(_share(_("%(name)s: before") % {"name": name}, learning.before, hollow=True))
            rows.append(_share(_("%(name)s: after") % {"name": name}, learning.after))
    return _chart(rows, _("Answers that match the key"))


def _skit_title(name: str) -> str:
    if name in shipped("skits"):
        return say(shipped("skits")[name]["title"], get_language())
    return _("The team's own skit") + f" ({name})" if name else _("No skit")


@role_required(Role.VIEWER)
def report(request: Request, study: Study, number: int) -> HttpResponse:
    from fieldstudy.fieldwork.report import session_report

    made = session_report(session_or_404(study, number))
    kinds = {"unfair": _("Unfair expectations"), "fair": _("Bodily differences")}
    parts = [(_("All"), made.learning), *((kinds[key], learning) for key, learning in made.by_key.items())]
    context = {
        "session": made.session,
        "report": made,
        "learning_chart": _learning_chart(parts),
        "by_skit": [(_skit_title(name), learning) for name, learning in made.by_skit.items()],
        "saw": [(_skit_title(name), people) for name, people in made.saw.items()],
        "reasons_chart": _chart([_share(*each) for each in made.by_reason.items()], _("Share of reviewed examples")),
    }
    return render(request, "fieldwork/report.html", context)


@role_required(Role.VIEWER)
def compare(request: Request, study: Study) -> HttpResponse:
    from fieldstudy.fieldwork.report import session_reports

    reports = session_reports(study, list(study.field_sessions.order_by("date", "number")))
    rejected = [_share(str(made.session), made.rejected) for made in reports if made.rejected.n]
    context = {
        "reports": reports,
        "learning_chart": _learning_chart((str(made.session), made.learning) for made in reports),
        "rejected_chart": _chart(rejected, _("Share of reviewed examples that were rejected")),
    }
    return render(request, "fieldwork/compare.html", context)
