from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from annotation.design.types import BEST_WORST
from annotation.models.studies import Role, Study
from annotation.tuples.making import APPEARANCES, MOST_APPEARANCES, texts_of, tuple_size, tuples_of
from annotation.tuples.tasks import latest_job, start_tuples
from annotation.web.access import Request, role_required


class TuplesForm(forms.Form):
    appearances = forms.IntegerField(
        label=_("Tuples for each text"),
        help_text=_("More give steadier scores, and cost more answers."),
        min_value=1,
        max_value=MOST_APPEARANCES,
    )


@role_required(Role.VIEWER, to_change=Role.RESEARCHER)
def tuples_page(request: Request, study: Study) -> HttpResponse:
    job = latest_job(study)
    form = TuplesForm(request.POST or None, initial={"appearances": job.params["appearances"] if job else APPEARANCES})
    if form.is_valid():
        start_tuples(study=study, by=request.user, **form.cleaned_data)
        return redirect("tuples", study.slug)
    served = tuples_of(study).filter(retired=False).exclude(wanted=0)
    count = served.count()
    context = {
        "form": form,
        "job": job,
        "size": tuple_size(study.design),
        "texts": texts_of(study).count(),
        "tuples": count,
        "answers": count * study.labels_per_item,
        "example": served.order_by("pk").first(),
    }
    return render(request, "workspace/tuples/tuples.html", context)


def has_scores(study: Study) -> bool:
    return any(question.kind is BEST_WORST for question in study.design.questions)


@role_required(Role.VIEWER)
@require_safe
def scores(request: Request, study: Study) -> HttpResponse:
    """For the menu: the scores of the first best-worst question."""
    for question in study.design.questions:
        if question.kind is BEST_WORST:
            return redirect("best-worst-scores", study.slug, question.name)
    raise Http404
