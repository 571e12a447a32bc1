from datetime import timedelta

from django.conf import settings

from annotation.clock import recent
from annotation.jobs import queueing, workers
from annotation.jobs.kinds import KINDS, every
from annotation.models.jobs import Job, State


@every(2)
def rescue_jobs() -> None:
    queueing.requeue_stalled()
    queueing.resume_parents()
    queueing.wake_queued(queues=workers.served_queues(), older_than=settings.UTHAN_JOB_STALLED_SECONDS / 2)


@every(workers.INTERVAL)
def show_scheduler() -> None:
    workers.announce(workers.SCHEDULER)


@every(3600)
def clear_routine_jobs() -> None:
    routine = [name for name, kind in KINDS.items() if kind.routine]
    Job.objects.filter(kind__in=routine, state=State.DONE).exclude(recent("finished_at", timedelta(days=1))).delete()
