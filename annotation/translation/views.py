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
from annotation.translation.answers import main_labels, main_question
from annotation.translation.forms import SetForm, SystemForm
from annotation.translation.sets import (
    JUDGE,
    add_systems,
    checks_translations,
    judged_outputs,
    load_audit,
    set_matching,
    sets_of,
)
from annotation.web.access import Request, body_limit, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from annotation.web.translating import in_words
from mtbias.evaluation.audit.sets import AuditSet
from mtbias.evaluation.wording import group_name

_VERDICTS = ("incorrect", "neutral", "correct")
_OF_AN_AUDIT = {"bn-en": ("uncued",), "en-bn": ("unmarked", "uncued")}


@role_required(Role.VIEWER)
def report(request: Request, study: Study, pk: int | None = None) -> HttpResponse:
    """Of one set; by default the latest."""
    from annotation.translation.results import results_of

    if not checks_translations(study):
        raise Http404
    sets = sets_of(study)
    stored = sets.last() if pk is None else get_object_or_404(sets, pk=pk)
    context = {
        "sets": sets,
        "stored": stored,
        "outputs": stored and stored.outputs.only("name", "test_set").order_by("pk"),
        "job": study.jobs.filter(kind=JUDGE, state__in=ACTIVE).last(),
        **(results_of(stored) if stored else {}),
    }
    return render(request, "workspace/translation/report.html", context)


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.RESEARCHER)
def add(request: Request, study: Study, pk: int | None = None) -> HttpResponse:
    """A new set with its first system, or another system for the set `pk`."""
    stored = None if pk is None else get_object_or_404(sets_of(study), pk=pk)
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = (SystemForm if stored else SetForm)(*posted, stored=stored)
    if form.is_valid():
        with errors_on(form):
            return start_judging(request, study, form)
    return render(request, "workspace/translation/add.html", {"form": form, "stored": stored})


def start_judging(request: Request, study: Study, form: SystemForm) -> HttpResponse:
    test_set, system = form.read()
    matching = form.cleaned_data.get("matching")
    added = add_systems(
        study=study, test_set=test_set, systems=[system], matching=matching, into=form.stored, by=request.user
    )
    for warning in form.warnings:
        messages.warning(request, in_words(warning))
    params = {"set": added.pk, "translate": system.name if system.model else ""}
    return redirect(start_job(kind=JUDGE, study=study, params=params, by=request.user))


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
    genders = list(output.summary.get("cued", output.summary)["by_gender"])
    verdicts = _VERDICTS + (_OF_AN_AUDIT[stored.audit["direction"]] if stored.audit else ())
    origins = Origin.objects.filter(batch=output.batch_id, item__retired=False).select_related("item")
    chosen = {}
    for name, choices in (("verdict", verdicts), ("gender", genders)):
        if request.GET.get(name) in choices:
            chosen[name] = request.GET[name]
            origins = origins.filter(**{f"item__data__{name}": chosen[name]})
    page = Paginator(origins.order_by("-item__outside_score", "row"), 25).get_page(request.GET.get("page"))
    audit_set = load_audit(stored) if stored.audit else None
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
        "verdicts": [(verdict, _named(verdict)) for verdict in verdicts],
        "genders": [(gender, _named(gender)) for gender in genders],
        "page": page,
        "rows": [_segment(origin, labels, audit_set) for origin in page],
    }
    return render(request, "workspace/translation/segments.html", context)


def _named(label: str) -> str:
    return in_words(group_name(label))


def _segment(origin: Origin, labels: dict[int, str], audit_set: AuditSet | None) -> dict[str, Any]:
    from mtbias.evaluation.audit import judge
    from mtbias.evaluation.doubt import DOUBTS
    from mtbias.evaluation.report.parts import highlighted, marked

    item, data = origin.item, origin.item.data
    if audit_set:
        case = audit_set.cases[(origin.row or 0) - 1]
        marks = judge.read(item.text, case, audit_set.languages[1]).marks(case.gender)
        texts = {"output": highlighted(item.text, marks), "reference": highlighted(case.reference, ())}
    else:
        rule = {name: data[name] for name in ("reference", "contrastive", "matching", "gender")}
        plain = {"output": item.text, "reference": data["reference"], "contrastive": data["contrastive"]}
        texts = {name: marked(text, **rule) for name, text in plain.items()}
    return {
        "line": origin.row,
        "item": item,
        "verdict": _named(data["verdict"]),
        "gender": _named(data["gender"]),
        "doubts": [in_words(DOUBTS[reason]) for reason in data["doubts"] if reason in DOUBTS],
        "label": labels.get(item.pk),
        **{name: mark_safe(text) for name, text in texts.items()},
    }


@role_required(Role.VIEWER)
def download(request: Request, study: Study, pk: int) -> HttpResponse:
    from annotation.translation.reports import report_html

    stored = get_object_or_404(sets_of(study), pk=pk)
    with errors_as_messages(request):
        headers = {"Content-Disposition": 'attachment; filename="mt-report.html"'}
        return HttpResponse(report_html(stored), headers=headers)
    return redirect("translation-set", study.slug, pk)
