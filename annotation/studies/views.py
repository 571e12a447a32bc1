"""The list of studies, a new study, and a study's settings."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.models.answers import Answer
from annotation.models.items import TUPLES, Batch, Item
from annotation.models.people import Participant
from annotation.models.studies import Role, Status, Study
from annotation.studies.creating import create_study, free_slug
from annotation.studies.fitting import ask_fit_of, fit_question
from annotation.studies.forms import NewStudyForm, SettingsForm
from annotation.studies.gold_supply import gold_supply
from annotation.studies.managing import NEXT_STATUSES, SETTINGS, change_settings, set_status
from annotation.studies.pass_mark import set_let_in
from annotation.web.access import Request, role_required, signed_in, studies_of
from annotation.web.feedback import back, errors_as_messages, errors_on
from annotation.web.navigation import study_links
from annotation.web.stale import unchanged


def _count_by_study(rows: QuerySet[Any], studies: list[Study]) -> dict[int, int]:
    return dict(rows.filter(study__in=studies).values_list("study").annotate(Count("pk")).order_by())


def _tuple_batches(studies: list[Study]) -> list[int]:
    """Tuples are stored as items, but what a researcher added and counts are their texts."""
    return list(Batch.objects.filter(source__study__in=studies, method=TUPLES).values_list("pk", flat=True))


@signed_in
def home(request: Request) -> HttpResponse:
    theirs, archive = studies_of(request.user), "archived" in request.GET
    page = Paginator(theirs.filter(archived=archive).defer("draft").order_by("-pk"), 24).get_page(
        request.GET.get("page")
    )
    studies = list(page)
    roles = dict(request.user.memberships.values_list("study", "role"))
    items = _count_by_study(Item.objects.filter(retired=False).exclude(batch__in=_tuple_batches(studies)), studies)
    answers = _count_by_study(Answer.objects.filter(counted=True), studies)
    people = _count_by_study(Participant.objects.begun().filter(withdrawn_at=None), studies)
    cards = []
    for study in studies:
        role = Role(Role.OWNER if request.user.is_superuser else roles[study.pk])
        # A facilitator may not see the results, and starts from the first page that they may see.
        url = study_links(study, role)[0]["url"] if role == Role.FACILITATOR else study.get_absolute_url()
        counts = {"items": items, "answers": answers, "people": people}
        cards.append({"study": study, "role": role, "url": url} | {k: v.get(study.pk, 0) for k, v in counts.items()})
    context = {"page": page, "cards": cards, "archive": archive, "archived": theirs.filter(archived=True).count()}
    return render(request, "workspace/studies/home.html", context)


@signed_in
def new_study(request: Request) -> HttpResponse:
    if not (request.user.may_create_studies or request.user.is_superuser):
        raise PermissionDenied
    form = NewStudyForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        given = form.cleaned_data
        with errors_on(form):
            study = create_study(
                slug=given["slug"] or free_slug(given["title"]),
                status=Status.OPEN if given["open_now"] else Status.DRAFT,
                by=request.user,
                **{name: given[name] for name in ("title", "template", "labels_per_item", "practice", "design")},
            )
            return redirect(study)
    return render(request, "workspace/studies/new.html", {"form": form})


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def settings_page(request: Request, study: Study) -> HttpResponse:
    study_settings = Study.objects.filter(pk=study.pk).values(*SETTINGS)
    form = SettingsForm(request.POST or None, initial=study_settings.get())
    design = study.design
    form.fit_to(design)
    if form.is_valid():
        with errors_on(form), unchanged(request, study_settings.get):
            change_settings(study=study, by=request.user, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("study-settings", study.slug)
    context = {"form": form, "next": NEXT_STATUSES[study.status], "supply": gold_supply(study)}
    if 0 < len(design.practice) < (study.pass_mark or 0):
        context["mark_in_force"] = len(design.practice)
    if fit := fit_question(design):
        context["fit"] = {"prompt": design.say(fit.prompt, get_language()), "of_all": fit.when is None}
    return render(request, "workspace/studies/settings.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def ask_fit(request: Request, study: Study) -> HttpResponse:
    with errors_as_messages(request):
        if ask_fit_of(study=study, every_item=request.POST.get("of") == "all", by=request.user):
            messages.success(request, _("Version %(version)d asks it that way.") % {"version": study.version})
    return redirect("study-settings", study.slug)


@role_required(Role.RESEARCHER)
@require_POST
def let_in(request: Request, study: Study, number: int) -> HttpResponse:
    participant = get_object_or_404(study.participants, pk=number, withdrawn_at=None)
    with errors_as_messages(request):
        set_let_in(participant=participant, let_in="undo" not in request.POST, by=request.user)
        messages.success(request, _("Saved. Their phone hears of it at its next sync."))
    return back(request, "annotator", study.slug, number)


@role_required(Role.RESEARCHER)
@require_POST
def change_status(request: Request, study: Study) -> HttpResponse:
    with errors_as_messages(request):
        set_status(study=study, status=request.POST.get("status", ""), by=request.user)
        messages.success(request, _("The study's status is now: %(status)s.") % {"status": study.get_status_display()})
    return back(request, "study-settings", study.slug)
