from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.database import in_chunks
from annotation.jobs.kinds import job_kind
from annotation.jobs.running import Run
from annotation.models.people import Participant
from annotation.models.quality import Snapshot
from annotation.quality import snapshots
from annotation.records.counting import recount
from annotation.records.withdrawal import Withdrawal, on_withdrawal


@job_kind(snapshots.JOB, label=_("Working out the figures"), lane="figures", routine=True)
def work_out_figures(run: Run) -> dict[str, Any]:
    snapshots.fresh_snapshot(run.study, run.progress)
    return {"next": run.study.get_absolute_url()}


@job_kind("recount", label=_("Counting an annotator's items again"), lane="figures")
def recount_items(run: Run) -> dict[str, Any]:
    answers = run.study.answers.filter(participant=run.params["participant"])
    chunks = in_chunks(list(answers.values_list("item", flat=True)))
    for done, chunk in enumerate(chunks, 1):
        recount(study=run.study, item_ids=chunk)
        run.progress(done, len(chunks))
    return {"next": run.study.get_absolute_url()}


@on_withdrawal
def forget_figures(participant: Participant, withdrawal: Withdrawal) -> None:
    Snapshot.objects.filter(study=participant.study_id).delete()
