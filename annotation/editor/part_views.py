"""Editing one part of a design. Every change goes into the draft."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.design.background import shipped_background
from annotation.design.parts import Design
from annotation.editor import edits, forms
from annotation.editor.background import AskingForm, BackgroundForm
from annotation.editor.overview import waiting_keys
from annotation.editor.phrases import PhrasesForm
from annotation.editor.questions import QuestionForm
from annotation.editor.views import shown_language, to_design
from annotation.models.studies import Role, Study
from annotation.records.pooling import pool_of
from annotation.studies import drafts
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_as_messages
from annotation.web.translating import in_words
from mtbias.errors import UserError

FORMS = {
    form.part: form
    for form in (
        *(forms.LanguagesForm, forms.WelcomeForm, forms.ConsentForm, forms.SceneForm),
        *(forms.PracticeForm, QuestionForm, forms.FindingsForm, forms.GuidelinesForm, AskingForm, BackgroundForm),
    )
}


def _check_place(design: Design, part: str, place: int | None) -> None:
    if part not in FORMS.keys() - {BackgroundForm.part}:
        raise Http404
    if place is not None and (part not in edits.LISTS or place >= len(getattr(design, part))):
        raise Http404


@role_required(Role.RESEARCHER)
def edit(request: Request, study: Study, part: str, place: int | None = None) -> HttpResponse:
    design = drafts.working_design(study)
    if part != BackgroundForm.part or place is None or place >= len(shipped_background()):
        _check_place(design, part, place)
    form, pool = FORMS[part](request.POST or None, design, place), pool_of(study)
    form.used = {name: asked.values for name, asked in pool.questions.items()}
    form.published = list(pool.designs.values())
    return _save_or_show(request, study, form, part, form.template, {})


@role_required(Role.RESEARCHER)
def phrases(request: Request, study: Study) -> HttpResponse:
    design = drafts.working_design(study)
    language = shown_language(request, design)
    form = PhrasesForm(request.POST or None, design, language)
    waiting = " ".join(sorted(waiting_keys(study, design, language)["phrases"]))
    context = {"design": design, "shown_language": language, "waiting": waiting}
    return _save_or_show(request, study, form, "phrases", "workspace/editor/phrases.html", context)


def _save_or_show(
    request: Request, study: Study, form: forms.PartForm | PhrasesForm, part: str, page: str, context: dict[str, Any]
) -> HttpResponse:
    based_on = request.POST.get("based_on", drafts.fingerprint(form.design))
    if form.is_valid():
        try:
            edited, identities = form.apply(), drafts.working_identities(study)
            if isinstance(form, forms.PartForm):
                identities = form.carry(identities, edited)
            drafts.save_draft(
                study=study, design=edited, by=request.user, part=part, based_on=based_on, identities=identities
            )
        except drafts.Overtaken:
            # The form keeps its old mark: what was at this place may be elsewhere now, and another entry here.
            said = _("The design was changed after you opened this page. Copy your words, and open it again.")
            form.add_error(None, said)
        except UserError as error:
            form.add_error(None, in_words(error))
        else:
            return to_design(request, study, part)
    return render(request, page, context | {"form": form, "based_on": based_on})


@role_required(Role.RESEARCHER)
@require_POST
def arrange(request: Request, study: Study, part: str, place: int) -> HttpResponse:
    """Move a scene, a practice item or a question up or down, or remove it."""
    design = drafts.working_design(study)
    _check_place(design, part, place)
    with errors_as_messages(request):
        if "remove" in request.POST:
            edited = edits.remove(design, part, place)
        else:
            edited = edits.move(design, part, place, -1 if "up" in request.POST else 1)
        based_on = request.POST.get("based_on", "")
        identities = drafts.working_identities(study)
        drafts.save_draft(
            study=study, design=edited, by=request.user, part=part, based_on=based_on, identities=identities
        )
        return to_design(request, study, part)
    return to_design(request, study)
