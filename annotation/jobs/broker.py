"""Celery: one task, whose only argument is the job to look at."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, Task, signals
from django.db import close_old_connections

from annotation.jobs import queueing, running, workers
from annotation.jobs.kinds import MODELS
from annotation.models.jobs import Job

app = Celery("uthan")
app.config_from_object("django.conf:settings", namespace="CELERY")

_one_model = threading.Lock()
_at_work: set[int] = set()
_last_worked: float | None = None


def seconds_at_rest() -> float:
    """Since its last job. A worker that has had none has nothing to free by starting again."""
    return 0 if _at_work or _last_worked is None else time.monotonic() - _last_worked


@contextmanager
def _working() -> Iterator[None]:
    global _last_worked
    _at_work.add(threading.get_ident())
    close_old_connections()
    try:
        yield
    finally:
        close_old_connections()
        _last_worked = time.monotonic()
        _at_work.discard(threading.get_ident())


@app.task(name="uthan.run_job", bind=True)
def run_job(task: Task, job_id: int) -> None:
    with _working():
        model_jobs = Job.objects.filter(kind__in=queueing.kinds_on({MODELS}))
        if len(app.amqp.queues.consume_from) == 1 or not model_jobs.filter(pk=job_id).exists():
            running.execute(job_id, worker=task.request.hostname)
        # A worker of both queues runs one model at a time, so that hours of training never hold up an import.
        elif _one_model.acquire(blocking=False):
            try:
                ran = running.execute(job_id, worker=task.request.hostname)
            finally:
                _one_model.release()
            if ran:
                queueing.wake_queued(queues={MODELS}, older_than=0, most=1)


@signals.setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone once this signal has a receiver."""


@signals.worker_ready.connect
def _take_up_work(sender: Any, **_: Any) -> None:
    queues = list(app.amqp.queues.consume_from)
    threading.Thread(target=workers.keep_announcing, args=[queues], daemon=True).start()
    queueing.requeue_stalled(restarted=sender.hostname)
    queueing.wake_queued(queues=set(queues), older_than=0)
