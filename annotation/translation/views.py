"""The pages of a study that checks machine translation."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from annotation.jobs.queueing import start_job
from annotation.models.items import Origin
from annotation.models.jobs import ACTIVE
from annotation.models.studies import Role, Study
from annotation.models.translation import TranslationSet
from annotation.translation.answers import main_labels, main_question
from annotation.translation.forms import MatchingForm, SetForm, SystemForm
from annotation.translation.sets import add_systems, checks_translations, judged_outputs, set_matching, sets_of
from annotation.translation.tasks import JUDGE
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from annotation.web.translating import in_words
from mtbias.evaluation.wording import group_name

_VERDICTS = ("incorrect", "neutral", "correct")


@role_required(Role.VIEWER)
def report(request: Request, study: Study, pk: int | None = None) -> HttpResponse:
    """Of one set; by default the latest."""
    if not checks_translations(study):
        raise Http404
    sets = sets_of(study)
    stored = sets.last() if pk is None else get_object_or_404(sets, pk=pk)
    context = {
        "sets": sets,
        "stored": stored,
        "outputs": stored and stored.outputs.only("name", "test_set").order_by("pk"),
        "job": study.jobs.filter(kind=JUDGE, state__in=ACTIVE).last(),
        **(_results(stored) if stored else {}),
    }
    return render(request, "workspace/translation/report.html", context)


def _results(stored: TranslationSet) -> dict[str, Any]:
    from annotation.translation.reports import figures_of, people_tables
    from mtbias.evaluation import wording
    from mtbias.evaluation.report.parts import charts

    figures, say = figures_of(stored), in_words
    systems = []
    for name, summary in figures["systems"].items():
        parts = [summary, *filter(None, [figures["contrastive"].get(name)])]
        systems.append(
            {
                "name": name,
                "summary": summary,
                "accuracy": wording.rate(summary, "accuracy").split(maxsplit=1),
                "gap": wording.points(summary["gaps"][0]) if summary["gaps"] else "",
                "between": wording.between(summary["gaps"][0], say) if summary["gaps"] else "",
                "parts": [(list(wording.tables(part, say)), part["signature"]) for part in parts],
            }
        )
    drawn = [*charts(figures["systems"], say), *charts(figures["contrastive"], say)]
    every = [*figures["systems"].values(), *figures["contrastive"].values()]
    return {
        "systems": systems,
        "warnings": dict.fromkeys(warning for summary in every for warning in summary["warnings"]),
        "charts": [(title, mark_safe(chart)) for title, chart in drawn],
        "comparisons": [table for found in stored.comparisons for table in wording.comparison_tables(found, say)],
        "people": people_tables(figures["against_people"], say),
        "matching_form": MatchingForm(initial={"matching": stored.matching}),
    }


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def add(request: Request, study: Study, pk: int | None = None) -> HttpResponse:
    """A new set with its first system, or another system for the set `pk`."""
    stored = None if pk is None else get_object_or_404(sets_of(study), pk=pk)
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = (SystemForm if stored else SetForm)(*posted, stored=stored)
    if form.is_valid():
        with errors_on(form):
            test_set, system = form.read()
            matching = form.cleaned_data.get("matching")
            added = add_systems(study=study, test_set=test_set, systems=[system], matching=matching, by=request.user)
            for warning in form.warnings:
                messages.warning(request, in_words(warning))
            params = {"set": added.pk, "translate": system.name if system.model else ""}
            return redirect(start_job(kind=JUDGE, study=study, params=params, by=request.user))
    return render(request, "workspace/translation/add.html", {"form": form, "stored": stored})


@role_required(Role.RESEARCHER)
@require_POST
def judge_again(request: Request, study: Study, pk: int) -> HttpResponse:
    stored = get_object_or_404(sets_of(study), pk=pk)
    with errors_as_messages(request):
        set_matching(stored=stored, matching=request.POST.get("matching", ""))
        start_job(kind=JUDGE, study=study, params={"set": pk}, by=request.user, merge=True)
    return redirect("translation-set", study.slug, pk)


@role_required(Role.VIEWER)
def segments(request: Request, study: Study, pk: int) -> HttpResponse:
    """One system's translations with their deciding words marked, the most doubtful first."""
    stored = get_object_or_404(sets_of(study), pk=pk)
    outputs = {output.name: output for output in judged_outputs(stored)}
    if not (output := outputs.get(request.GET.get("system", "")) or next(iter(outputs.values()), None)):
        return redirect("translation-set", study.slug, pk)
    genders = list(output.summary["by_gender"])
    origins = Origin.objects.filter(batch=output.batch_id, item__retired=False).select_related("item")
    chosen = {}
    for name, choices in (("verdict", _VERDICTS), ("gender", genders)):
        if request.GET.get(name) in choices:
            chosen[name] = request.GET[name]
            origins = origins.filter(**{f"item__data__{name}": chosen[name]})
    page = Paginator(origins.order_by("-item__outside_score", "row"), 25).get_page(request.GET.get("page"))
    asked, labelled = main_question(study), main_labels(study)
    labels = {
        pk: asked.say(labelled[pk], request.LANGUAGE_CODE)
        for pk in labelled.keys() & {one.item_id for one in page}
        if asked
    }
    context = {
        "stored": stored,
        "systems": outputs,
        "chosen": chosen | {"system": output.name},
        "verdicts": [(verdict, _named(verdict)) for verdict in _VERDICTS],
        "genders": [(gender, _named(gender)) for gender in genders],
        "page": page,
        "rows": [_segment(origin, labels) for origin in page],
    }
    return render(request, "workspace/translation/segments.html", context)


def _named(label: str) -> str:
    return in_words(group_name(label))


def _segment(origin: Origin, labels: dict[int, str]) -> dict[str, Any]:
    from mtbias.evaluation.doubt import DOUBTS
    from mtbias.evaluation.report.parts import marked

    item, data = origin.item, origin.item.data
    rule = {name: data[name] for name in ("reference", "contrastive", "matching")}
    texts = {"output": item.text, "reference": data["reference"], "contrastive": data["contrastive"]}
    return {
        "line": origin.row,
        "item": item,
        "verdict": _named(data["verdict"]),
        "gender": _named(data["gender"]),
        "doubts": [in_words(DOUBTS[reason]) for reason in data["doubts"] if reason in DOUBTS],
        "label": labels.get(item.pk),
        **{name: mark_safe(marked(text, **rule)) for name, text in texts.items()},
    }


@role_required(Role.VIEWER)
def download(request: Request, study: Study, pk: int) -> HttpResponse:
    from annotation.translation.reports import report_html

    stored = get_object_or_404(sets_of(study), pk=pk)
    with errors_as_messages(request):
        headers = {"Content-Disposition": 'attachment; filename="mt-report.html"'}
        return HttpResponse(report_html(stored), headers=headers)
    return redirect("translation-set", study.slug, pk)
