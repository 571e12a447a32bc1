"""The study page: how far along are we, what did we find, and can we trust it?"""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation import audit
from annotation.design.types import BEST_WORST
from annotation.jobs.queueing import start_job
from annotation.models.jobs import ACTIVE
from annotation.models.studies import Role, Study
from annotation.quality import charts, meaning, snapshots
from annotation.quality.first_steps import first_steps
from annotation.quality.methods import MAJORITY, METHODS
from annotation.quality.progress import progress_of
from annotation.quality.questions import Asked
from annotation.quality.report import headline
from annotation.quality.yield_table import further_shares, spreadsheet, yield_csv, yield_latex, yield_rows
from annotation.ranking.limits import out_of_reach
from annotation.records.pooling import pool_of
from annotation.web.access import Request, holds, role_required


@role_required(None)
@require_safe
def study_page(request: Request, study: Study) -> HttpResponse:
    context: dict[str, Any] = {"progress": progress_of(study)}
    if holds(request.role, Role.VIEWER):
        context |= _under_way(study, context["progress"])
        context["leaving"] = study.held_records.filter(resolution="", payload__contains='"kind":"withdrawal"').exists()
    if holds(request.role, Role.VIEWER) and context["progress"]["items"]:
        context["held"] = study.held_records.filter(resolution="").count()
        context["out_of_reach"] = out_of_reach(study)
        context["figures"] = figures = snapshots.figures_of(study, "summary")
        if figures.content:
            context |= _results(study, headline(study, figures.content, _method(request)))
    return render(request, "workspace/quality/study.html", context)


def _under_way(study: Study, progress: dict[str, int]) -> dict[str, Any]:
    jobs = study.jobs.filter(state__in=ACTIVE, parent=None).exclude(kind=snapshots.JOB).select_related("study")
    if progress["answers"]:
        # Refits now come and go by themselves, and each would reload the page as it ended.
        return {"jobs": jobs.exclude(by=None).order_by("pk")[:3]}
    return {"jobs": jobs.order_by("pk")[:3], "steps": first_steps(study, items_to_serve=progress["items"])}


def _method(request: Request) -> str:
    return method if (method := request.GET.get("labels", "")) in METHODS else MAJORITY


def _results(study: Study, report: dict[str, Any]) -> dict[str, Any]:
    asked = pool_of(study).questions
    questions = [_question(asked[name], figures, report) for name, figures in report["questions"].items()]
    further = further_shares(report)
    rows = yield_rows(report)
    for row in rows:
        row["further"] = [(words, row[name]) for name, words in further.items()]
    axis = charts.share_axis(_("Share of judged items"), [row["biased"] for row in rows])
    context: dict[str, Any] = {
        "report": report,
        "methods": METHODS,
        "questions": questions,
        "measured": [question for question in questions if question["level"] and question["answers"]],
        "tagged": [question for question in questions if "tags" in question],
        "rows": rows,
        "further": list(further.values()),
        "yield_axis": axis,
        "yield_scale": charts.axis_only(axis),
        "alpha_axis": charts.coefficient_axis(),
        "alpha_chart": charts.alpha_chart(questions, meaning.TENTATIVE),
        "reliable": meaning.TENTATIVE,
    }
    if report["prevalence"] and report["judged"]:
        context["yield_chart"] = charts.yield_chart(rows, axis, report)
    if first := next(iter(asked.values()), None):
        counts = sorted(report["label_counts"].items(), key=lambda pair: -pair[1])
        context["label_counts"] = [(value, first.say(value, get_language()), count) for value, count in counts]
        context["found_labels"] = [first.say(value, get_language()) for value in first.values if value in first.found]
    if report["prevalence"] and report["judged"] and report["counts"]["answers"]:
        context["finds"] = meaning.finds_sentence(report)
        context["remaining"] = meaning.remaining_sentence(report)
        context["discovery"] = charts.discovery_chart(report)
    return context


def _question(asked: Asked, figures: dict[str, Any], report: dict[str, Any]) -> dict[str, Any]:
    def in_order(shares: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        values = dict.fromkeys([*asked.values, *shares])
        return [(asked.say(value, get_language()), shares[value]) for value in values if value in shares]

    name, prompt = asked.question.name, asked.design.say(asked.question.prompt, get_language())
    shown = figures | {
        "name": name,
        "prompt": prompt,
        "verdict": meaning.agreement_verdict(figures),
        "shares": in_order(figures["prevalence"]),
    }
    if "split_half" in figures:
        shown["reliability"] = meaning.reliability_verdict(figures["split_half"])
    tags = in_order(report["tags"].get(name, {}))
    if tags and (items := tags[0][1]["n"]):
        label = _("Share of the %(items)s items asked about") % {"items": f"{items:,}"}
        shown["tags"] = charts.shares_chart(tags, label=label, title=prompt)
    return shown


@role_required(Role.RESEARCHER)
@require_POST
def renew_figures(request: Request, study: Study) -> HttpResponse:
    start_job(kind=snapshots.JOB, study=study, by=request.user, merge=True)
    return redirect(study)


@role_required(Role.VIEWER)
@require_safe
def download_yield(request: Request, study: Study, kind: str) -> HttpResponse:
    """The figures that the page shows, so that what is downloaded is what was seen."""
    summary = snapshots.figures_of(study, "summary").content
    if summary is None:
        return redirect(study)
    report = headline(study, summary, _method(request))
    table = yield_csv(report) if kind == "csv" else yield_latex(report, simulated=study.simulated)
    return _download(request, study, f"yield.{kind}", table)


@role_required(Role.VIEWER)
@require_safe
def scores_page(request: Request, study: Study, name: str) -> HttpResponse:
    asked = pool_of(study).questions.get(name)
    if asked is None or asked.kind is not BEST_WORST:
        raise Http404
    figures = snapshots.figures_of(study, "scores")
    scores = (figures.content or {}).get(name, [])
    if request.GET.get("format") == "csv":
        header = ["text", "score", "low", "high", "appearances"]
        table = spreadsheet(header, ([row[column] for column in header] for row in scores))
        return _download(request, study, f"{name}-scores.csv", table)
    axis = charts.coefficient_axis(-1, _("Score"))
    page = Paginator(scores, 50).get_page(request.GET.get("page"))
    context = {
        "figures": figures,
        "prompt": asked.design.say(asked.question.prompt, get_language()),
        "page": page,
        "chart": charts.scores_chart(page, axis),
        "axis": axis,
        "scale": charts.axis_only(axis),
    }
    return render(request, "workspace/quality/scores.html", context)


def _download(request: Request, study: Study, name: str, content: str) -> HttpResponse:
    audit.record(by=request.user, action="figures.downloaded", study=study, subject=name)
    kind = "text/csv" if name.endswith(".csv") else "application/x-tex"
    disposition = content_disposition_header(True, f"{study.slug}-{name}")
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers={"Content-Disposition": disposition})
