"""Each method as a job. The work is imported when it runs, so that an idle process holds no NumPy or torch."""

from pkgutil import resolve_name
from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.items.redacting import on_redaction
from annotation.jobs.kinds import MODELS, job_kind
from annotation.jobs.running import Run
from annotation.models.people import Participant
from annotation.records.withdrawal import Withdrawal, on_withdrawal
from annotation.sourcing import taking_out  # noqa: F401  (It registers runs as things that can be taken out.)
from annotation.sourcing.erasing import erase_from_files
from annotation.sourcing.methods import METHODS
from annotation.sourcing.unlearning import retrain_scorers


def find(run: Run) -> dict[str, Any]:
    return resolve_name(f"annotation.sourcing.finding:{run.job.kind}")(run)


def train(run: Run) -> dict[str, Any]:
    return resolve_name("annotation.sourcing.training:train")(run)


job_kind("embedding", label=_("Embed part of a corpus"), queue=MODELS)(find)
for method in METHODS.values():
    work, lane = (train, "training") if method.trains else (find, "")
    job_kind(method.name, label=method.label, queue=MODELS, lane=lane)(work)

on_redaction(erase_from_files)


@on_withdrawal
def unlearn(participant: Participant, withdrawal: Withdrawal) -> None:
    if withdrawal.item_ids or participant.answers.exists():
        for study in withdrawal.studies:
            retrain_scorers(study)
