from datetime import timedelta

from django.conf import settings
from django.utils import timezone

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
    yesterday = timezone.now() - timedelta(days=1)
    Job.objects.filter(kind__in=routine, state=State.DONE, finished_at__lt=yesterday).delete()
