from dataclasses import asdict
from typing import Any

from django.db.models import F
from django.utils.translation import gettext_lazy

from annotation.jobs.kinds import every, job_kind
from annotation.jobs.queueing import start_job
from annotation.jobs.running import Run
from annotation.models.accounts import User
from annotation.models.items import Batch
from annotation.models.jobs import Job
from annotation.models.studies import Questionnaire, Status, Study
from annotation.records.withdrawal import copies_items
from annotation.studies.drafts import on_reshaping
from annotation.tuples.making import APPEARANCES, last_text, make_tuples, reshape_items, texts_of, tuple_size, tuples_of
from mtbias.messages import Message

KIND = "tuples"

on_reshaping(reshape_items)


@job_kind(KIND, label=gettext_lazy("Making tuples"), lane=KIND)
def tuples(run: Run) -> dict[str, Any]:
    made = make_tuples(study=run.study, appearances=run.params["appearances"], by=run.job.by, progress=run.progress)
    summary = Message("Made {made:,} tuples from {texts:,} texts, and kept {kept:,} that have answers.", **asdict(made))
    return asdict(made) | {"summary": summary}


def latest_job(study: Study) -> Job | None:
    return study.jobs.filter(kind=KIND).order_by("pk").last()


def job_params(study: Study, appearances: int) -> dict[str, int]:
    """With how far the texts went, and how many they were, so that the timer can tell when some have come or gone."""
    texts = {"last_text": last_text(study), "texts": texts_of(study).count()}
    return {"appearances": appearances, "size": tuple_size(study.design), **texts}


def start_tuples(*, study: Study, appearances: int, by: User | None = None) -> Job:
    return start_job(kind=KIND, study=study, params=job_params(study, appearances), by=by, merge=True)


@copies_items
def tuples_holding(study: Study, item_ids: list[int]) -> list[int]:
    erased = set(item_ids)
    members = tuples_of(study).values_list("pk", "data__members") if erased else ()
    return [pk for pk, texts in members if erased.intersection(texts)]


@every(5)
def group_new_texts() -> None:
    in_use = Questionnaire.objects.filter(version=F("study__version")).exclude(study__status=Status.CLOSED)
    for questionnaire in in_use.defer("content"):
        if size := tuple_size(questionnaire.design):
            _group_if_due(questionnaire.study, size)


def _group_if_due(study: Study, size: int) -> None:
    job = latest_job(study)
    last = job.params if job else {"appearances": APPEARANCES, "size": 0}
    now = job_params(study, last["appearances"])
    if all(now[name] == value for name, value in last.items()):
        return
    importing = Batch.objects.filter(source__study=study, complete=False).exists()
    if not importing and now["texts"] >= size:
        start_tuples(study=study, appearances=last["appearances"])
