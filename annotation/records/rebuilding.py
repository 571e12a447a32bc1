"""Counting a whole study again, after its design or the rules of counting have changed."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.database import in_chunks
from annotation.design.pooling import Asked
from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.answers import Answer
from annotation.models.items import Item
from annotation.models.jobs import Job
from annotation.models.quality import Decision
from annotation.models.revisions import ShelvedGold
from annotation.models.studies import Study
from annotation.records.counting import AFTER_COUNTING, recount
from annotation.records.decisions import decided_in, set_on_items
from annotation.records.pooling import pool_of
from mtbias.console import Progress, no_progress

MOST_ON_THE_SPOT = 5000
"""Answers. A study with more is counted by a worker."""


def decisions_on(study: Study, asked: Asked) -> dict[int, str]:
    """By item, the decision that stands on this question."""
    return decided_in(pool_of(study), Decision.objects.filter(study=study))[asked.name].standing


def shelve_gold(*, study: Study) -> None:
    """Before a new version, whose first question or export values may differ."""
    gold = study.items.exclude(gold="")
    rows = [ShelvedGold(item_id=pk, version=study.version, value=value) for pk, value in gold.values_list("pk", "gold")]
    ShelvedGold.objects.bulk_create(rows, batch_size=2000)
    gold.update(gold="")


def apply_design(*, study: Study) -> None:
    """Put on the items the gold answers and decisions that belong to today's first question."""
    if not (first := pool_of(study).first):
        return
    shelved = ShelvedGold.objects.filter(item__study=study, version__in=[v for v, f in first.forms.items() if f.leads])
    rows = shelved.order_by("pk").values_list("item", "version", "value")
    set_on_items("gold", {item: first.carried(value, version) or "" for item, version, value in rows})
    shelved.delete()
    study.items.exclude(decision="").update(decision="")
    set_on_items("decision", decisions_on(study, first))
    for step in AFTER_COUNTING:
        step(study, None)


def count_again(*, study: Study, by: User | None) -> Job | None:
    """At once, or by the job that is returned."""
    if study.answers.all()[: MOST_ON_THE_SPOT + 1].count() <= MOST_ON_THE_SPOT:
        recount_study(study=study)
        return None
    with transaction.atomic():
        apply_design(study=study)
    return start_job(kind="recount", study=study, by=by)


def recount_study(*, study: Study, on_progress: Progress = no_progress) -> None:
    with transaction.atomic():
        apply_design(study=study)
    answered = Exists(Answer.objects.filter(item=OuterRef("pk")))
    recount_in_steps(study, study.items.filter(answered | ~Q(label="") | ~Q(decision="")), on_progress)
    Study.objects.filter(pk=study.pk).update(recount_due=False)


def recount_in_steps(study: Study, items: QuerySet[Item], on_progress: Progress) -> None:
    chunks = in_chunks(sorted(set(items.values_list("pk", flat=True))))
    for done, chunk in enumerate(chunks, 1):
        recount(study=study, item_ids=chunk)
        on_progress(done, len(chunks))


def finish_upgrade() -> None:
    """Count the studies that a migration has marked. It cannot do so itself: its tables may not yet be today's."""
    for study in Study.objects.filter(recount_due=True):
        recount_study(study=study)
