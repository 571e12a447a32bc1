from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.database import in_chunks
from annotation.jobs.kinds import job_kind
from annotation.jobs.running import Run
from annotation.models.people import Participant
from annotation.models.quality import Snapshot
from annotation.quality import snapshots
from annotation.quality.decisions import apply_decisions
from annotation.records.counting import recount
from annotation.records.withdrawal import Withdrawal, on_withdrawal


@job_kind(snapshots.JOB, label=_("Working out the figures"), lane="figures", routine=True)
def work_out_figures(run: Run) -> dict[str, Any]:
    snapshots.fresh_snapshot(run.study, run.progress)
    return {"next": run.study.get_absolute_url()}


@job_kind("recount", label=_("Counting labels again"), lane="figures")
def recount_items(run: Run) -> dict[str, Any]:
    """One participant's items; or, with none named, every item that has an answer or a label."""
    if participant := run.params.get("participant"):
        items = run.study.items.filter(answers__participant=participant)
    else:
        apply_decisions(study=run.study)
        items = run.study.items.filter(Q(seen__gt=0) | ~Q(label="") | ~Q(decision=""))
    chunks = in_chunks(sorted(set(items.values_list("pk", flat=True))))
    for done, chunk in enumerate(chunks, 1):
        recount(study=run.study, item_ids=chunk)
        run.progress(done, len(chunks))
    return {"next": run.study.get_absolute_url()}


@on_withdrawal
def forget_figures(participant: Participant, withdrawal: Withdrawal) -> None:
    Snapshot.objects.filter(study__in=withdrawal.studies).delete()
