from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation import audit
from annotation.models.jobs import ACTIVE, State
from annotation.models.ranking import Ranking
from annotation.models.studies import Role, Study
from annotation.ranking.choices import choose_scorers, judges_translations
from annotation.ranking.forms import ScorersForm, scorer_label
from annotation.ranking.jobs import RANK, REFIT, request_ranking
from annotation.ranking.reasons import raised_by_each
from annotation.ranking.standings import current_ranking, read_page
from annotation.web.access import Request, role_required
from mtbias.bengali.selection import REFIT_EVERY

SHOWN = 10


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def ranking_page(request: Request, study: Study) -> HttpResponse:
    form = ScorersForm(study, request.POST if request.method == "POST" else None)
    if form.is_valid():
        names = form.cleaned_data["scorers"]
        # An untouched form leaves the study blending whatever it has, now and later.
        if form.has_changed():
            choose_scorers(study=study, names=names)
            audit.record(by=request.user, action="ranking.scorers_chosen", study=study, scorers=names)
        request_ranking(study=study, by=request.user)
        return redirect("ranking", study.slug)
    ranking = current_ranking(study)
    latest = study.jobs.filter(Q(kind=RANK) | Q(kind=REFIT) & ~Q(state__in=ACTIVE)).order_by("-pk").first()
    running = study.jobs.filter(kind__in=[RANK, "score"], state__in=ACTIVE).order_by("-pk").first()
    context = {
        "form": form,
        "ranking": ranking,
        "job": running or (latest if latest and latest.state == State.FAILED else None),
        "has_items": study.items.exists(),
        "learns": not judges_translations(study),
        "refit_every": REFIT_EVERY,
        "scorers": [scorer_label(name) for name in ranking.slopes] if ranking else [],
        "next_up": _next_up(study, ranking) if ranking else [],
    }
    return render(request, "workspace/ranking/ranking.html", context)


def _next_up(study: Study, ranking: Ranking) -> list[dict[str, Any]]:
    order = list(read_page(ranking, 0))
    still_open = set(study.items.filter(pk__in=order, needs__gt=0).values_list("pk", flat=True))
    best = [pk for pk in order if pk in still_open][:SHOWN]
    items = sorted(study.items.filter(pk__in=best), key=lambda item: best.index(item.pk))
    return [{"item": item, "reasons": reasons[:5]} for item, reasons in zip(items, raised_by_each(items), strict=True)]
