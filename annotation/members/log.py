"""Reading the audit log, of one study or of the whole installation."""

import json
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from annotation.members.actions import describe
from annotation.models.studies import AuditEntry, Role, Study
from annotation.web.access import Request, admin_required, role_required


@role_required(Role.RESEARCHER)
def study_log(request: Request, study: Study) -> HttpResponse:
    return _show(request, study.audit_entries.all(), "workspace/study.html")


@admin_required
def whole_log(request: Request) -> HttpResponse:
    return _show(request, AuditEntry.objects.all(), "workspace/base.html")


def _show(request: Request, entries: QuerySet[AuditEntry], frame: str) -> HttpResponse:
    chosen = {field: request.GET[name] for name, field in _FILTERS.items() if request.GET.get(name)}
    rows = entries.filter(**chosen).select_related("by", "study").defer("study__draft").order_by("-pk")
    page = Paginator(rows, 50).get_page(request.GET.get("page"))
    context = {
        "frame": frame,
        "page": page,
        "entries": [(entry, describe(entry.action), _details(entry.details)) for entry in page],
        "actions": sorted((describe(action), action) for action in entries.values_list("action", flat=True).distinct()),
        "names": sorted(filter(None, entries.values_list("by__username", flat=True).distinct())),
    }
    return render(request, "workspace/members/log.html", context)


_FILTERS = {"who": "by__username", "what": "action"}


def _details(details: dict[str, Any]) -> str:
    def plain(value: Any) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    return ", ".join(f"{name.replace('_', ' ')}: {plain(value)}" for name, value in details.items() if value != "")
