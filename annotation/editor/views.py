"""The design as a whole: reading it, trying it, approving its words, publishing it, and its file."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.answering.page import preview_response
from annotation.design.files import design_file
from annotation.design.parts import Design
from annotation.editor.changes import changed_parts, changes_between
from annotation.editor.effects import Effects
from annotation.editor.overview import overview, preview_items, waiting_keys
from annotation.models.studies import Role, Study
from annotation.numbering import VERSIONS, next_number
from annotation.studies import drafts
from annotation.studies.forms import DesignFileField
from annotation.studies.wording import approve_wording
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_as_messages, errors_on


def shown_language(request: Request, design: Design) -> str:
    wanted = (request.GET.get("lang"), get_language(), *design.languages)
    return next(code for code in wanted if code and code in design.languages)


def to_design(request: Request, study: Study, part: str = "") -> HttpResponse:
    """Back to the design page, in the language that it was being read in."""
    language = shown_language(request, drafts.working_design(study))
    return redirect(f"{reverse('design', args=[study.slug])}?lang={language}{part and '#' + part}")


def _chosen(request: Request, study: Study) -> Design:
    """The version named in the address, else the draft, else the version in use."""
    if "version" not in request.GET:
        return drafts.working_design(study)
    if not (request.GET["version"].isdecimal() and len(request.GET["version"]) < 9):
        raise Http404
    return get_object_or_404(study.questionnaires, version=request.GET["version"]).design


@role_required(Role.VIEWER)
def design_page(request: Request, study: Study) -> HttpResponse:
    design, frozen = _chosen(request, study), "version" in request.GET
    context = overview(study, design, shown_language(request, design)) | {
        "frozen": frozen,
        "editable": not frozen and request.role != Role.VIEWER,
        "based_on": drafts.fingerprint(design),
        "changed": changed_parts(study.design, design) if study.draft and not frozen else [],
    }
    return render(request, "workspace/editor/design.html", context)


@role_required(Role.VIEWER)
def preview(request: Request, study: Study) -> HttpResponse:
    design = _chosen(request, study)
    return preview_response(request, study, design, preview_items(study, design))


@role_required(Role.VIEWER)
def download(request: Request, study: Study) -> HttpResponse:
    response = HttpResponse(design_file(_chosen(request, study)), content_type="application/yaml; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{study.slug}.yaml"))
    return response


class LoadForm(forms.Form):
    design = DesignFileField(
        label=gettext_lazy("Design file"),
        help_text=gettext_lazy("It becomes the draft, in place of any changes that are not yet published."),
    )


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def versions(request: Request, study: Study) -> HttpResponse:
    form = LoadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            drafts.save_draft(study=study, design=form.cleaned_data["design"], by=request.user, part="file")
            messages.success(request, _("The file is loaded."))
            return to_design(request, study)
    published = list(study.questionnaires.defer("content").order_by("version"))
    rows = [
        {"questionnaire": one, "changes": changes_between(before.design, one.design) if before else []}
        for before, one in zip([None, *published], published, strict=False)
    ]
    return render(request, "workspace/editor/versions.html", {"form": form, "rows": rows[::-1]})


@role_required(Role.RESEARCHER)
@require_POST
def restore(request: Request, study: Study, version: int) -> HttpResponse:
    old = get_object_or_404(study.questionnaires, version=version)
    part = f"version {version}"
    drafts.save_draft(study=study, design=old.design, by=request.user, part=part, identities=old.identities)
    return to_design(request, study)


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def review(request: Request, study: Study) -> HttpResponse:
    """What the draft changes, to publish or discard."""
    if request.method == "POST":
        with errors_as_messages(request):
            _settle_draft(request, study)
            return to_design(request, study)
    design = drafts.working_design(study)
    context: dict[str, Any] = {"based_on": drafts.fingerprint(design)}
    if study.draft:
        effects = Effects(study, design, study.draft_identities, shown_language(request, design))
        context |= {
            "changes": changes_between(study.design, design),
            "answered": study.answers.exists(),
            "effects": effects.sentences(),
            "rewordings": effects.rewordings(drafts.renamed_questions(study))
            if study.answers.exists() or study.phones.exists()
            else [],
            "next_version": next_number(study=study, series=VERSIONS, last=study.version),
        }
    return render(request, "workspace/editor/review.html", context)


def _settle_draft(request: Request, study: Study) -> None:
    based_on = request.POST.get("based_on", "")
    if "discard" in request.POST:
        drafts.discard_draft(study=study, by=request.user, based_on=based_on)
        messages.success(request, _("The changes are discarded."))
    else:
        said = {name: request.POST.get(f"is-{name}") for name in drafts.working_design(study).by_name}
        same = {name: answer == "same" for name, answer in said.items() if answer}
        version = drafts.publish_draft(study=study, by=request.user, based_on=based_on, same=same).version
        messages.success(request, _("Version %(version)d is published.") % {"version": version})


@role_required(Role.RESEARCHER)
@require_POST
def approve(request: Request, study: Study, part: str) -> HttpResponse:
    design = _chosen(request, study)
    language = shown_language(request, design)
    shown = set(request.POST.get("keys", "").split())
    if keys := waiting_keys(study, design, language).get(part, set()) & shown:
        approve_wording(study=study, keys=keys, subject=f"{part} ({language})", by=request.user)
    return to_design(request, study, part)
