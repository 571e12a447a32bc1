"""Who sees it differently."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotation.design.parts import Design
from annotation.design.types import MULTI
from annotation.models.studies import Role, Study
from annotation.quality import charts
from annotation.quality.backgrounds import BACKGROUNDS, describe, heading
from annotation.quality.questions import first_question
from annotation.quality.snapshots import figures_of
from annotation.quality.views.deciding import label_choices
from annotation.records.pooling import pool_of
from annotation.web.access import Request, role_required


@role_required(Role.VIEWER)
@require_safe
def groups_page(request: Request, study: Study) -> HttpResponse:
    figures, first = figures_of(study, "groups"), first_question(study)
    tables = figures.content or {}
    designs = list(pool_of(study).designs.values())
    parts = {name: heading(name, designs) for name in BACKGROUNDS if name in tables}
    choices = dict(label_choices(first))
    context: dict[str, Any] = {"figures": figures, "parts": parts.items()}
    context["has_tags"] = first and any(question.kind is MULTI for question in first.design.questions)
    if parts and first and choices:
        by = asked if (asked := request.GET.get("by", "")) in parts else next(iter(parts))
        crossed = asked if (asked := request.GET.get("and", "")) in parts and asked != by else ""
        answer = asked if (asked := request.GET.get("answer", "")) in choices else [*first.design.found, *choices][0]
        names = [name for name in parts if name in (by, crossed)]
        table = tables[",".join(names)]
        shown = [group for group in table["groups"] if answer in group["answers"]]
        rows = [_row(names, group, answer, choices, designs) for group in shown]
        label = _("Share of answers that were “%(answer)s”") % {"answer": choices[answer]}
        axis = charts.share_axis(label, [row["share"] for row in rows])
        context |= {
            "by": by,
            "crossed": crossed,
            "answer": answer,
            "answer_words": choices[answer],
            "choices": choices.items(),
            "other_answers": [words for value, words in choices.items() if value != answer],
            "prompt": first.design.say(first.question.prompt, get_language()),
            "rows": rows,
            "differing": [row["name"] for row in rows if row["differs"]],
            "some_hidden": table["some_hidden"],
            "axis": axis,
            "scale": charts.axis_only(axis),
            "chart": charts.groups_chart(rows, axis),
        }
    return render(request, "workspace/quality/groups.html", context)


def _row(
    names: list[str], group: dict[str, Any], answer: str, choices: dict[str, str], designs: list[Design]
) -> dict[str, Any]:
    share = group["answers"][answer]
    return {
        "name": " · ".join(describe(name, value, designs) for name, value in zip(names, group["values"], strict=True)),
        "people": group["people"],
        "share": share,
        "differs": share["gap_interval"][0] > 1e-9 or share["gap_interval"][1] < -1e-9,
        "others": [(words, group["answers"].get(value)) for value, words in choices.items() if value != answer],
    }
