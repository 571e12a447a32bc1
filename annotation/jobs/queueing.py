"""Starting, cancelling and retrying jobs."""

import logging
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from annotation.clock import recent
from annotation.jobs.kinds import KINDS
from annotation.models.accounts import User
from annotation.models.jobs import ACTIVE, Job, State
from annotation.models.studies import Study
from mtbias.messages import Message

logger = logging.getLogger(__name__)
MOST_STALLS = 10


def create_job(
    *, kind: str, study: Study, params: dict[str, Any] | None = None, by: User | None = None, parent: Job | None = None
) -> Job:
    lane = KINDS[kind].lane and f"{KINDS[kind].lane}:{study.pk}"
    return Job.objects.create(kind=kind, study=study, params=params or {}, by=by, parent=parent, lane=lane)


def start_job(
    *, kind: str, study: Study, params: dict[str, Any] | None = None, by: User | None = None, merge: bool = False
) -> Job:
    """Queue a job for a worker. With `merge`, an equal job that has not started yet stands for this one."""
    if merge:
        for waiting in Job.objects.filter(kind=kind, study=study, state=State.QUEUED):
            if waiting.params == (params or {}):
                return waiting
    job = create_job(kind=kind, study=study, params=params, by=by)
    wake(job)
    return job


def wake(job: Job) -> None:
    transaction.on_commit(partial(_send, job.pk, KINDS[job.kind].queue))


def _send(job_id: int, queue: str) -> None:
    from annotation.jobs.broker import run_job

    try:
        run_job.apply_async([job_id], queue=queue)
    except Exception:
        # The row is safe, whatever the broker's trouble, and the scheduler will send again.
        logger.warning("could not wake a worker", extra={"job": job_id}, exc_info=True)


def cancel_job(*, job: Job) -> bool:
    """Stop a job and its parts; one that is running stops at its next report of progress."""
    family = Job.objects.filter(Q(pk=job.pk) | Q(parent=job), state__in=ACTIVE)
    return bool(family.update(state=State.CANCELLED, finished_at=timezone.now()))


@transaction.atomic
def retry_job(*, job: Job) -> bool:
    """Queue a failed or cancelled job again, from its last checkpoint."""
    family = Job.objects.filter(Q(pk=job.pk) | Q(parent=job), state__in=[State.FAILED, State.CANCELLED])
    stopped = list(family)
    family.update(state=State.QUEUED, error="", stalls=0, finished_at=None, alive_at=timezone.now())
    for member in stopped:
        wake(member)
    return bool(stopped)


def resume_parents() -> None:
    """Queue each job whose parts have all ended."""
    for job in Job.objects.filter(state=State.WAITING).exclude(parts__state__in=ACTIVE):
        if Job.objects.filter(pk=job.pk, state=State.WAITING).update(state=State.QUEUED, alive_at=timezone.now()):
            wake(job)


def requeue_stalled(*, restarted: str = "") -> None:
    """Take back jobs whose worker has gone silent, or has just been `restarted`."""
    alive = recent("alive_at", timedelta(seconds=settings.UTHAN_JOB_STALLED_SECONDS))
    lost = Q(worker=restarted) if restarted else ~alive
    stalled = Job.objects.filter(lost, state=State.RUNNING)
    if stalled.exists():
        stalled.filter(stalls__gte=MOST_STALLS).update(
            state=State.FAILED,
            finished_at=timezone.now(),
            error=Message(
                "The worker stopped {n} times during this job. It may be running out of memory or disk.", n=MOST_STALLS
            ),
        )
        stalled.update(state=State.QUEUED, stalls=F("stalls") + 1)


def kinds_on(queues: set[str]) -> list[str]:
    return [name for name, kind in KINDS.items() if kind.queue in queues]


def wake_queued(*, queues: set[str], older_than: float, most: int = 50) -> None:
    """Send again for jobs whose message may have been lost."""
    woken = recent("alive_at", timedelta(seconds=older_than)) if older_than else Q(pk__in=[])
    for queue in sorted(queues):
        waiting = Job.objects.filter(state=State.QUEUED, kind__in=kinds_on({queue})).exclude(woken)
        for job in list(waiting.order_by("pk")[:most]):
            Job.objects.filter(pk=job.pk).update(alive_at=timezone.now())
            wake(job)
