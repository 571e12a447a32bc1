"""The list of items, and one item with all that is known of it."""

import json
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from annotation.models.items import Item
from annotation.models.studies import Role, Study
from annotation.quality.answer_display import readable
from annotation.quality.decisions import decision_state
from annotation.quality.filters import NO_LABEL, STATES, ItemFilter, filtered_item_ids
from annotation.quality.questions import first_question
from annotation.quality.snapshots import figures_of
from annotation.quality.views.deciding import label_choices as label_choices
from annotation.quality.views.deciding import labelled_questions
from annotation.ranking.reasons import raised_by
from annotation.ranking.standings import Standings, current_standings
from annotation.records.pooling import pool_of
from annotation.tuples.making import tuples_of
from annotation.web.access import Request, role_required
from annotation.web.translating import in_words
from mtbias.errors import UserError
from mtbias.text.bijoy import looks_like_bijoy

if TYPE_CHECKING:
    from annotation.quality.labels import Label

PAGE_SIZE = 50
ORIGINS_SHOWN = 20


@role_required(Role.VIEWER)
@require_safe
def items_page(request: Request, study: Study) -> HttpResponse:
    try:
        wanted, problem = ItemFilter.from_params(request.GET), ""
    except UserError as error:
        wanted, problem = ItemFilter(), in_words(error)
    standings, first = current_standings(study), first_question(study)
    ids = [] if problem else filtered_item_ids(study=study, wanted=wanted, standings=standings)
    if study.version and study.design.compares and not (wanted.source or wanted.state or wanted.label or wanted.sample):
        # Answers and labels belong to tuples; without a filter on those, the list is of the texts.
        tuples = set(tuples_of(study).values_list("pk", flat=True))
        ids = [pk for pk in ids if pk not in tuples]
    page = Paginator(_best_first(ids, standings), PAGE_SIZE).get_page(request.GET.get("page"))
    ranks = {int(pk): int(rank) for pk, rank in page}
    found = study.items.select_related("batch__source").defer("search", "data").in_bulk(list(ranks))
    rows = []
    for item in (found[pk] for pk in ranks if pk in found):
        rank = ranks[item.pk]
        score = float(standings.scores[rank - 1]) if rank else None
        label = first.say(item.label, get_language()) if first and item.label else ""
        is_find = first and first.is_find(item.label)
        rows.append({"item": item, "score": score, "rank": rank, "label": label, "is_find": is_find})
    context = {
        "page": page,
        "rows": rows,
        "problem": problem,
        "wanted": wanted,
        "query": urlencode(wanted.as_params()),
        "bijoy": not ids and looks_like_bijoy(wanted.q),
        "sources": study.sources.order_by("name").values_list("name", flat=True),
        "labels": label_choices(first),
        "retired": study.items.filter(retired=True).count(),
        "no_label": NO_LABEL,
        "states": {name: words for name, (words, _) in STATES.items()},
        "signature": standings.signature,
    }
    return render(request, "workspace/quality/items.html", context, status=400 if problem else 200)


def _best_first(ids: list[int], standings: Standings) -> Any:
    """An array of (id, rank) rows; last come the items with no rank, as 0. Sorting in Python took most of a page."""
    import numpy as np

    found = np.array(ids, dtype=np.int64)
    places = np.flatnonzero(np.isin(standings.item_ids, found))
    unranked = found[~np.isin(found, standings.item_ids)]
    return np.vstack([np.c_[standings.item_ids[places], places + 1], np.c_[unranked, np.zeros_like(unranked)]])


@role_required(Role.VIEWER)
@require_safe
def item_page(request: Request, study: Study, number: int) -> HttpResponse:
    item = get_object_or_404(study.items, pk=number)
    standings = current_standings(study)
    score, rank = standings.of(item.pk)
    origins = item.origins.select_related("batch__source").order_by("pk")
    context = item_context(request, study, item) | {
        "score": score,
        "rank": rank,
        "ranked": len(standings.item_ids),
        "signature": standings.signature,
        "reasons": raised_by(item) if rank else [],
        "revisions": item.revisions.select_related("by").order_by("-number"),
        "members": item.data.get("members") if "texts" in item.shown else None,
        "origins": origins[:ORIGINS_SHOWN],
        "more_origins": max(origins.count() - ORIGINS_SHOWN, 0),
        "questions": labelled_questions(study, item),
        "state": decision_state(item.pk),
        "data": {
            name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for name, value in item.data.items()
        }.items(),
    }
    return render(request, "workspace/quality/item.html", context)


def item_context(request: Request, study: Study, item: Item) -> dict[str, Any]:
    """What the item's page and the page of disputes both show."""
    from annotation.quality.labels import Labels, item_labels

    pool = pool_of(study)
    first = pool.first
    answers = item.answers.select_related("participant").order_by("-counted", "-current", "pk")
    page = Paginator(answers, PAGE_SIZE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"item": item, "page": page, "answers": readable(page, pool.designs, pool.set_aside)}
    context |= {"choices": label_choices(first), "several": first and first.kind.several}
    if first and context["choices"]:

        def worded(label: "Label | None") -> dict[str, Any] | None:
            if label is None:
                return None
            return {
                "words": label.value is not None and first.say(label.value, get_language()),
                "confidence": label.confidence,
            }

        figures = figures_of(study, "labels")
        context |= {
            "prompt": first.design.say(first.question.prompt, get_language()),
            "decided": item.decision and first.say(item.decision, get_language()),
            "gold": item.gold and first.say(item.gold, get_language()),
            "voted": worded(item_labels(study=study, answers=item.answers.all(), decided=False).get(item.pk)),
            "modelled": worded(Labels.unpack(figures.content).get(item.pk)) if figures.content else None,
            "figures": figures,
            "state": decision_state(item.pk),
        }
    return context
