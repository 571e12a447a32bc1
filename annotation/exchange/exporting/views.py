from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation import audit
from annotation.exchange.exporting.downloads import download_name, ready_file, start_export
from annotation.exchange.exporting.formats import FORMATS, ITEMS, ROWS
from annotation.models.studies import Role, Study
from annotation.quality.filters import ItemFilter, filtered_item_ids
from annotation.quality.methods import MAJORITY, METHODS
from annotation.storage import open_erasable
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_on
from annotation.web.translating import in_words
from mtbias.errors import UserError

_RECENT = 10


class ExportForm(forms.Form):
    rows = forms.ChoiceField(label=_("What to export"), choices=ROWS, initial=ITEMS, widget=forms.RadioSelect)
    format = forms.ChoiceField(label=_("Format"), choices={name: each.label for name, each in FORMATS.items()})
    labels = forms.ChoiceField(label=_("Labels by"), choices=METHODS, initial=MAJORITY)


@role_required(Role.RESEARCHER)
def export_page(request: Request, study: Study) -> HttpResponse:
    try:
        wanted = ItemFilter.from_params(request.GET)
    except UserError as error:
        messages.error(request, in_words(error))
        return redirect("export", study.slug)
    form = ExportForm(request.POST or None)
    if form.is_valid():
        with errors_on(form, "format"):
            start_export(study=study, filters=wanted.as_params(), by=request.user, **form.cleaned_data)
            return redirect(request.get_full_path())
    jobs = study.jobs.filter(kind="export").select_related("by").order_by("-pk")[:_RECENT]
    filtered = bool(wanted.as_params())
    context = {
        "form": form,
        "filtered": filtered,
        "count": len(filtered_item_ids(study=study, wanted=wanted))
        if filtered
        else study.items.filter(retired=False).count(),
        "active": [job for job in jobs if job.active],
        "exports": [(job, download_name(job), ready_file(job)) for job in jobs if not job.active],
    }
    return render(request, "workspace/exchange/export.html", context)


@role_required(Role.RESEARCHER)
def download(request: Request, study: Study, number: int) -> HttpResponseBase:
    job = get_object_or_404(study.jobs, pk=number, kind="export")
    if (path := ready_file(job)) is None:
        messages.error(request, gettext("That file is no longer kept. Export it again."))
        return redirect("export", study.slug)
    audit.record(by=request.user, action="export.downloaded", study=study, subject=download_name(job))
    return FileResponse(open_erasable(path), as_attachment=True, filename=download_name(job))
