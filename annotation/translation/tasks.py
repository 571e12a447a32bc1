from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.items.tasks import built_on
from annotation.jobs.kinds import MODELS, job_kind
from annotation.jobs.running import Run
from annotation.jobs.watching import every_study
from annotation.models.studies import Study
from annotation.models.translation import SystemOutput
from annotation.ranking.jobs import request_ranking
from annotation.translation import redacting, taking_out  # noqa: F401  # They register themselves.
from annotation.translation.building.drops import offer_again
from annotation.translation.sets import JUDGE
from mtbias.messages import Message

__all__ = ["FIND", "JUDGE", "PASS_ON", "built_on"]

FIND = "mt-find"
PASS_ON = "mt-pass-on"


@job_kind(JUDGE, label=_("Judge the translations"), lane="translations")
def judge(run: Run) -> dict[str, Any]:
    """`set` is judged, after a model has made the output named in `translate`. A caller that ranks says `ranks`."""
    from annotation.translation.judging import judge_set

    stored = run.study.translation_sets.get(pk=run.params["set"])
    waiting = stored.outputs.filter(name=run.params.get("translate", ""), batch=None).values_list("pk", flat=True)
    run.in_parts("mt-translate", [{"output": pk} for pk in waiting])
    systems = judge_set(stored=stored, progress=run.progress)
    if not run.params.get("ranks"):
        request_ranking(study=run.study, by=run.job.by)
    shown = {name: f"{one.get('cued', one)['accuracy']:.1%}" if one["sound"] else "–" for name, one in systems.items()}
    accuracies = ", ".join(f"{name} {accuracy}" for name, accuracy in shown.items())
    return {
        "summary": Message("Judged {n:,} segment(s). Accuracy: {figures}.", n=stored.size, figures=accuracies),
        "next": reverse("translation-set", args=[run.study.slug, stored.pk]),
    }


@job_kind("mt-translate", label=_("Translate a test set"), queue=MODELS, lane="translating")
def translate(run: Run) -> dict[str, Any]:
    from annotation.translation.translating import translate_set

    # It is gone if the researcher has since added another output under its name.
    if output := SystemOutput.objects.filter(pk=run.params["output"]).first():
        translate_set(output=output, progress=run.progress)
    return {}


@job_kind(FIND, label=_("Find passages about one person"), lane="set-building")
def find(run: Run) -> dict[str, Any]:
    from annotation.translation.building.finding import find_in_upload, summary_of

    added = find_in_upload(study=run.study, by=run.job.by, progress=run.progress, **run.params)
    return {"summary": summary_of(added), "next": reverse("set-building", args=[run.study.slug])}


@job_kind(PASS_ON, label=_("Pass finished items to the next step"), lane="set-building")
def pass_on(run: Run) -> dict[str, Any]:
    from annotation.translation.building.chain import pass_on

    result = pass_on(study=run.study, by=run.job.by, **run.params)
    return {"summary": result.summary, "next": reverse("set-building", args=[result.following.slug])}


@every_study(60)
def offer_passages_again(study: Study) -> None:
    offer_again(study)
