"""The review queue: one example at a time, to listen to, transcribe, redact, and accept or reject."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.design.types import TEXT
from annotation.models.media import Clip
from annotation.models.studies import Role, Study
from annotation.web.access import Request, role_required
from annotation.web.feedback import errors_as_messages
from fieldstudy.fieldwork import review
from fieldstudy.fieldwork.material import say, shipped
from fieldstudy.fieldwork.models.returns import Reason, Verdict


@role_required(Role.RESEARCHER)
def queue(request: Request, study: Study) -> HttpResponse:
    everything = review.contributions_of(study)
    verdict = request.GET.get("verdict") if request.GET.get("verdict") in Verdict.values else Verdict.WAITING
    counts = dict(everything.values_list("verdict").annotate(Count("pk")))
    listed = everything.filter(verdict=verdict).select_related("participant").order_by("pk")
    context = {
        "verdict": verdict,
        "tabs": [(one, counts.get(one, 0)) for one in Verdict],
        "page": Paginator(listed, 50).get_page(request.GET.get("page")),
        "questions": [question.name for question in study.design.questions if question.kind is TEXT],
    }
    return render(request, "fieldwork/queue.html", context)


@require_POST
@role_required(Role.RESEARCHER)
def gather(request: Request, study: Study) -> HttpResponse:
    questions = [question.name for question in study.design.questions if question.name == request.POST.get("question")]
    added = sum(review.gather_answers(study=study, question=name) for name in questions)
    messages.success(request, _("Added to the queue: %(count)d.") % {"count": added})
    return redirect("review", study.slug)


@role_required(Role.RESEARCHER)
def example(request: Request, study: Study, pk: int) -> HttpResponse:
    everything = review.contributions_of(study)
    one = get_object_or_404(everything.select_related("participant"), pk=pk)
    waiting = everything.filter(verdict=Verdict.WAITING).exclude(pk=pk).order_by("pk")
    following = waiting.filter(pk__gt=pk).first() or waiting.first()
    if request.method == "POST":
        one.text, one.reason, one.comment = (request.POST.get(name, "") for name in ("text", "reason", "comment"))
        with errors_as_messages(request):
            if "accept" in request.POST:
                review.accept(contribution=one, text=one.text, by=request.user)
            else:
                review.reject(contribution=one, reason=one.reason, comment=one.comment, text=one.text, by=request.user)
            return redirect("review-example", study.slug, following.pk) if following else redirect("review", study.slug)
    context = {
        "example": one,
        "session": study.field_sessions.filter(key=one.participant.session_key).first(),
        "clip": Clip.objects.filter(study=study, uid=one.clip).first(),
        "erased": study.clip_claims.filter(uid=one.clip, participant=None).exists(),
        "reasons": Reason.choices,
        "following": following,
        "left": waiting.count(),
        "placeholder": say(shipped("sheets")["redacted"], study.design.languages[0]),
    }
    return render(request, "fieldwork/example.html", context)
