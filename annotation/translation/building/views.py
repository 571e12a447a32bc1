"""The page of a chain of studies that builds a test set."""

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation import audit
from annotation.exchange.uploads import save_upload
from annotation.jobs.queueing import start_job
from annotation.models.studies import Role, Study
from annotation.translation.building import chain
from annotation.translation.building.drops import finished, take_up
from annotation.translation.building.steps import ADAPT, SELECT, STEPS, builds_a_set
from annotation.translation.forms import language_field
from annotation.translation.tasks import FIND, PASS_ON
from annotation.web.access import Request, body_limit, holds, role_in, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from mtbias.evaluation.gendered import listed_languages
from mtbias.evaluation.tables import table_lines


class DocumentsForm(forms.Form):
    file = forms.FileField(label=_("Documents"), help_text=_("A document or a paragraph on each line or row."))
    running = forms.BooleanField(label=_("Running text: each line follows on from the last"), required=False)
    source_language = forms.ChoiceField(
        label=_("Source language"), choices=lambda: [(code, code) for code in listed_languages()], initial="bn"
    )
    target_language = language_field(_("Target language"), initial="en")


@body_limit(settings.UTHAN_MAX_UPLOAD_BYTES)
@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def overview(request: Request, study: Study) -> HttpResponse:
    if not builds_a_set(study):
        raise Http404
    form = DocumentsForm(request.POST or None, request.FILES or None) if study.template == SELECT else None
    if form and form.is_valid():
        given = form.cleaned_data
        with errors_on(form):
            params = {
                "upload": save_upload(study=study, file=given["file"]).token,
                "languages": [given["source_language"], given["target_language"]],
                "running": given["running"],
            }
            return redirect(start_job(kind=FIND, study=study, params=params, by=request.user))
    drops = chain.drops_by_step(study)
    readable = {each.template: each for each in drops if holds(role_in(each, request.user), Role.VIEWER)}
    steps = [
        {
            "title": step.title,
            "study": (each := readable.get(template)),
            "items": each and each.items.filter(retired=False).count(),
            "drops": drops[each] if each else [],
            "open": each and each.items.filter(needs__gt=0).count(),
        }
        for template, step in STEPS.items()
    ]
    last = study.template == ADAPT
    pairs = len(take_up(study, finished(study))[0]) if last else 0
    context = {"steps": steps, "form": form, "last": last, "pairs": pairs, "has_items": study.items.exists()}
    return render(request, "workspace/translation/building.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def pass_on(request: Request, study: Study) -> HttpResponse:
    if not builds_a_set(study):
        raise Http404
    studies = chain.chain_of(study)
    # The items go into the next study, and so that takes the same role there.
    for following in studies[studies.index(study) + 1 :][:1]:
        if not holds(role_in(following, request.user), Role.RESEARCHER):
            raise PermissionDenied
    params = {"early": "early" in request.POST}
    return redirect(start_job(kind=PASS_ON, study=study, params=params, by=request.user, merge=True))


@role_required(Role.RESEARCHER)
def download(request: Request, study: Study) -> HttpResponse:
    if study.template != ADAPT:
        raise Http404
    with errors_as_messages(request):
        test_set, _left_out = chain.built_set(study=study)
        audit.record(by=request.user, action="test-set.exported", study=study, pairs=len(test_set.pairs))
        headers = {"Content-Disposition": 'attachment; filename="set.jsonl"'}
        return HttpResponse(table_lines(test_set), content_type="application/jsonl", headers=headers)
    return redirect("set-building", study.slug)
