"""After a withdrawal or a redaction, scorers that learned from the study's labels are trained afresh (rule 9)."""

import shutil
from functools import partial

from django.db import transaction

from annotation.jobs.queueing import start_job
from annotation.models.jobs import Job
from annotation.models.studies import Study
from annotation.ranking.choices import choose_scorers, picked_scorers, scorer_folder, trained_scorers
from annotation.sourcing.methods import METHODS, STUDY


def retrain_scorers(study: Study) -> None:
    trainings = study.jobs.filter(kind__in=[name for name, method in METHODS.items() if method.trains])
    saved = trained_scorers(study)
    latest: dict[str, Job] = {}
    for job in trainings.order_by("pk"):
        # One that is still running may have read the labels already.
        if job.active or (job.checkpoint.get("trained") and job.params["scorer_name"] in saved):
            latest[job.params["scorer_name"]] = job
    for name, job in latest.items():
        if job.params["files"]["labels"] == STUDY:
            transaction.on_commit(partial(erase_scorer, study, name))
            params = {
                "settings": job.params["settings"],
                "files": {"labels": STUDY},
                "scorer_name": name,
                "again": True,
            }
            start_job(kind=job.kind, study=study, params=params, merge=True)


def erase_scorer(study: Study, name: str) -> None:
    shutil.rmtree(scorer_folder(study) / name, ignore_errors=True)
    if name in (picked := picked_scorers(study)):
        choose_scorers(study=study, names=[other for other in picked if other != name])
