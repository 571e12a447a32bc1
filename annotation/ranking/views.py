import hashlib
from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation import audit
from annotation.installation import current_endpoint
from annotation.jobs.queueing import start_job
from annotation.models.jobs import ACTIVE, State
from annotation.models.ranking import Aim, Ranking
from annotation.models.studies import Role, Study
from annotation.ranking import consulting
from annotation.ranking.aims import set_aim
from annotation.ranking.choices import choose_scorers, judges_translations
from annotation.ranking.forms import ConsultingForm, RankingForm, scorer_label
from annotation.ranking.jobs import CONSULT, RANK, REFIT, refit_every, request_ranking
from annotation.ranking.limits import barriers_of, out_of_reach
from annotation.ranking.reasons import raised_by_each
from annotation.ranking.standings import current_ranking, read_page
from annotation.web.access import Request, role_required
from annotation.web.translating import in_words
from mtbias.errors import UserError

SHOWN = 10


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def ranking_page(request: Request, study: Study) -> HttpResponse:
    form = RankingForm(study, request.POST if request.method == "POST" else None)
    if form.is_valid():
        _apply(request, study, form)
        request_ranking(study=study, by=request.user)
        return redirect("ranking", study.slug)
    ranking = current_ranking(study)
    latest = study.jobs.filter(Q(kind=RANK) | Q(kind=REFIT) & ~Q(state__in=ACTIVE)).order_by("-pk").first()
    running = study.jobs.filter(kind__in=[RANK, "score", CONSULT], state__in=ACTIVE).order_by("-pk").first()
    context = {
        "form": form,
        "ranking": ranking,
        "job": running or (latest if latest and latest.state == State.FAILED else None),
        "has_items": study.items.exists(),
        "learns": not judges_translations(study),
        "refit_every": refit_every(ranking),
        "scorers": [scorer_label(name) for name in ranking.slopes] if ranking else [],
        "out_of_reach": out_of_reach(study),
        "next_up": _next_up(study, ranking) if ranking else [],
    }
    return render(request, "workspace/ranking/ranking.html", context)


@role_required(Role.RESEARCHER)
def consulting_page(request: Request, study: Study) -> HttpResponse:
    """Nothing is sent until the researcher has seen the count, and agreed to that very plan."""
    aim = Aim.of(study)
    if "forget" in request.POST:
        consulting.forget_ratings(study=study)
        request_ranking(study=study, by=request.user)
        return redirect("ranking", study.slug)
    posted = request.POST if request.method == "POST" else None
    form, plan, agreement = ConsultingForm(posted, initial={"prompt": consulting.prompt_of(aim)}), None, ""
    if form.is_valid():
        prompt = form.cleaned_data["prompt"]
        try:
            plan = consulting.plan_consultation(study=study, prompt=prompt, best=form.cleaned_data["best"])
        except UserError as error:
            form.add_error(None, in_words(error))
        else:
            # Not the items themselves: a live study's best change with every refit.
            agreement = hashlib.sha256(repr((plan.model, prompt, plan.requests)).encode()).hexdigest()[:16]
            if request.POST.get("agreed") == agreement:
                params = {"prompt": prompt, "items": plan.item_ids}
                job = start_job(kind=CONSULT, study=study, params=params, by=request.user, merge=True)
                audit.record(by=request.user, action="ranking.model_asked", study=study, items=len(plan.item_ids))
                return redirect(job)
    context = {"form": form, "plan": plan, "agreement": agreement, "aim": aim, "endpoint": current_endpoint()}
    return render(request, "workspace/ranking/consulting.html", context)


def _apply(request: Request, study: Study, form: RankingForm) -> None:
    given = form.cleaned_data
    if "scorers" in form.changed_data:
        choose_scorers(study=study, names=given["scorers"])
        audit.record(by=request.user, action="ranking.scorers_chosen", study=study, scorers=given["scorers"])
    if given.get("seeks") and {"seeks", "seeds", "words"} & set(form.changed_data):
        set_aim(study=study, seeks=given["seeks"], seeds=given["seeds"], words=given["words"])
        counts = {"seeds": len(given["seeds"]), "words": len(given["words"])}
        audit.record(by=request.user, action="ranking.aimed", study=study, subject=given["seeks"], **counts)


def _next_up(study: Study, ranking: Ranking) -> list[dict[str, Any]]:
    """With each item, whether it was outside the best few of the ranking before."""
    order = list(read_page(ranking, 0))
    still_open = set(study.items.filter(pk__in=order, needs__gt=0).values_list("pk", flat=True))
    best = [pk for pk in order if pk in still_open][:SHOWN]
    items = sorted(study.items.filter(pk__in=best), key=lambda item: best.index(item.pk))
    before = study.rankings.filter(pk__lt=ranking.pk).order_by("-pk").first()
    earlier = list(read_page(before, 0))[:SHOWN] if before else best
    return [
        {"item": item, "reasons": reasons[:5], "rose": item.pk not in earlier, "barriers": barriers_of(item, False)}
        for item, reasons in zip(items, raised_by_each(items), strict=True)
    ]
