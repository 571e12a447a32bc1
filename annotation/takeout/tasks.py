from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.jobs.kinds import job_kind
from annotation.jobs.queueing import start_job
from annotation.jobs.running import Run
from annotation.models.accounts import User
from annotation.models.jobs import Job
from annotation.models.studies import Study
from annotation.ranking import cache_files
from annotation.ranking.jobs import request_refit
from annotation.takeout.kinds import ADDITIONS, after_taking_out
from annotation.takeout.taking import AlreadyGone, follow_up, take_out
from mtbias.messages import Message

KIND = "take-out"


@job_kind(KIND, label=_("Taking out"), lane="import")
def take_out_job(run: Run) -> dict[str, Any]:
    """Takes `kind`, `number` and `retire`."""
    return run_taking_out(run, **run.params)


def run_taking_out(run: Run, *, kind: str, number: int, retire: bool) -> dict[str, Any]:
    page = reverse(ADDITIONS[kind].page, args=[run.study.slug])
    try:
        effect = take_out(
            study=run.study, kind=kind, number=number, retire=retire, by=run.job.by, on_progress=run.progress
        )
    except AlreadyGone:  # By someone else, or by an earlier attempt.
        follow_up(run.study)
        return {"removed": 0, "summary": Message("It had been taken out already."), "next": page}
    return effect.as_json() | {"summary": effect.summary, "next": page}


def start_taking_out(*, study: Study, kind: str, number: int, retire: bool, by: User | None) -> Job:
    params = {"kind": kind, "number": number, "retire": retire}
    return start_job(kind=KIND, study=study, params=params, by=by, merge=True)


@after_taking_out
def rank_again(study: Study) -> None:
    if study.rankings.exists():
        cache_files.erase(study, features=True)
        request_refit(study=study)
