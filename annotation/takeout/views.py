"""The page that shows what will go before anything does, and the page that archives or deletes a study."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotation.models.studies import Role, Study
from annotation.takeout import studies, taking
from annotation.takeout.kinds import ADDITIONS
from annotation.takeout.tasks import start_taking_out
from annotation.web.access import Request, role_required
from annotation.web.feedback import back, errors_on
from annotation.web.translating import in_words
from mtbias.errors import UserError


@role_required(Role.RESEARCHER)
def take_out_page(request: Request, study: Study, kind: str, number: int) -> HttpResponse:
    thing = ADDITIONS[kind].all(study).filter(pk=number).first() if kind in ADDITIONS else None
    if thing is None:
        raise Http404
    if request.method == "POST":
        # Only a page that showed answers sends `retire`, so one that came since then stops the job.
        retire = "retire" in request.POST
        return redirect(start_taking_out(study=study, kind=kind, number=number, retire=retire, by=request.user))
    obstacle = ""
    try:
        ADDITIONS[kind].check(thing)
    except UserError as error:
        obstacle = in_words(error)
    context = {
        "kind": ADDITIONS[kind],
        "added_at": ADDITIONS[kind].added_at(thing),
        "effect": taking.preview(study=study, kind=kind, number=number),
        "obstacle": obstacle,
    }
    return render(request, "workspace/takeout/preview.html", context)


@role_required(Role.OWNER)
@require_POST
def archive(request: Request, study: Study) -> HttpResponse:
    studies.set_archived(study=study, archived="undo" not in request.POST, by=request.user)
    said = _("The study is archived.") if study.archived else _("The study is back in the list, and still closed.")
    messages.success(request, said)
    return back(request, "study-settings", study.slug)


class DeleteForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Type the study's name"), widget=forms.TextInput({"autocomplete": "off"}))


@role_required(Role.OWNER)
def delete_page(request: Request, study: Study) -> HttpResponse:
    form = DeleteForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            studies.delete_study(study=study, name=form.cleaned_data["name"], by=request.user)
            messages.success(request, _("The study “%(title)s” is deleted.") % {"title": study.title})
            return redirect("home")
    counts = {
        _("Items"): study.items.count(),
        _("Answers"): study.answers.count(),
        _("Participants"): study.participants.begun().count(),
        _("Recordings"): study.clips.count() + study.voices.count(),
        _("Releases"): study.releases.count(),
    }
    return render(request, "workspace/takeout/delete.html", {"form": form, "counts": counts.items()})
