from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.jobs.kinds import job_kind
from annotation.jobs.running import Run
from annotation.models.people import Participant
from annotation.models.quality import Snapshot
from annotation.quality import snapshots
from annotation.records.rebuilding import recount_in_steps, recount_study
from annotation.records.withdrawal import Withdrawal, on_withdrawal


@job_kind(snapshots.JOB, label=_("Working out the figures"), lane="figures", routine=True)
def work_out_figures(run: Run) -> dict[str, Any]:
    snapshots.fresh_snapshot(run.study, run.progress)
    return {"next": run.study.get_absolute_url()}


@job_kind("recount", label=_("Counting labels again"), lane="figures")
def recount_items(run: Run) -> dict[str, Any]:
    """One participant's items; or, with none named, every item that has an answer or a label."""
    if participant := run.params.get("participant"):
        recount_in_steps(run.study, run.study.items.filter(answers__participant=participant), run.progress)
    else:
        recount_study(study=run.study, on_progress=run.progress)
    return {"next": run.study.get_absolute_url()}


@on_withdrawal
def forget_figures(participant: Participant, withdrawal: Withdrawal) -> None:
    Snapshot.objects.filter(study__in=withdrawal.studies).delete()
