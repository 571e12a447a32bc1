"""Frozen samples of each source."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.models.quality import Sample
from annotation.models.studies import Role, Study
from annotation.quality.forms import SampleForm
from annotation.quality.sampling import freeze_samples, remove_sample
from annotation.quality.yield_table import describe_sample
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_on


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def sampling_page(request: Request, study: Study) -> HttpResponse:
    form = SampleForm(study, request.POST or None)
    if form.is_valid():
        with errors_on(form):
            freeze_samples(study=study, by=request.user, **form.cleaned_data)
            messages.success(request, _("The samples are frozen, and their items now go to annotators first."))
            return redirect("sampling", study.slug)
    samples = (
        Sample.objects.filter(source__study=study)
        .select_related("source")
        .annotate(size=Count("items"), complete=Count("items", filter=Q(items__needs=0)))
        .order_by("source__name", "method", "pk")
    )
    context = {
        "form": form,
        "has_sources": study.sources.exists(),
        "samples": [(sample, describe_sample(sample.selection, sample.seed)) for sample in samples],
    }
    return render(request, "workspace/quality/sampling.html", context)


@role_required(Role.RESEARCHER)
@require_POST
def remove(request: Request, study: Study, number: int) -> HttpResponse:
    remove_sample(sample=get_object_or_404(Sample, source__study=study, pk=number), by=request.user)
    return redirect("sampling", study.slug)
