"""Figures by version, and setting a version aside."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.design.pooling import Pool
from annotation.models.studies import Role, Study
from annotation.quality.snapshots import figures_of
from annotation.records.pooling import pool_of
from annotation.studies.drafts import set_aside
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_as_messages


@role_required(Role.VIEWER)
@require_safe
def versions_page(request: Request, study: Study) -> HttpResponse:
    figures, pool = figures_of(study, "summary"), pool_of(study)
    rows = [
        row
        | {
            "set_aside": row["version"] in pool.set_aside,
            "questions": [_as_asked(pool, row["version"], one) for one in row["questions"]],
        }
        for row in (figures.content or {}).get("versions", [])
    ]
    return render(request, "workspace/quality/versions.html", {"figures": figures, "rows": rows})


def _as_asked(pool: Pool, version: int, figures: dict[str, Any]) -> dict[str, Any]:
    """In that version's own words."""
    asked, design, language = pool.questions[figures["name"]], pool.designs[version], get_language()
    question, today = asked.forms[version].question, asked.forms[version].values
    words = {today[option.value]: design.say(option.label, language) for option in question.options}
    words = words or {value: asked.say(value) for value in asked.values}
    shares = [(label, figures["prevalence"][value]) for value, label in words.items() if value in figures["prevalence"]]
    return figures | {"prompt": design.say(question.prompt, language), "shares": shares}


@role_required(Role.RESEARCHER)
@require_POST
def set_version_aside(request: Request, study: Study, version: int, aside: bool) -> HttpResponse:
    get_object_or_404(study.questionnaires.only("pk", "study"), version=version)
    with errors_as_messages(request):
        if job := set_aside(study=study, version=version, aside=aside, by=request.user):
            return redirect(job)
        said = _("Version %(version)d is set aside.") if aside else _("Version %(version)d counts again.")
        messages.success(request, said % {"version": version})
    return redirect("version-figures", study.slug)
