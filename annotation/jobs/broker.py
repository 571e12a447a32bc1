"""Celery: one task, whose only argument is the job to look at."""

import threading
from typing import Any

from celery import Celery, Task, signals
from django.db import close_old_connections

from annotation.jobs import queueing, running, workers

app = Celery("uthan")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="uthan.run_job", bind=True)
def run_job(task: Task, job_id: int) -> None:
    close_old_connections()
    try:
        running.execute(job_id, worker=task.request.hostname)
    finally:
        close_old_connections()


@signals.setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone once this signal has a receiver."""


@signals.worker_ready.connect
def _take_up_work(sender: Any, **_: Any) -> None:
    queues = list(app.amqp.queues.consume_from)
    queueing.requeue_stalled(restarted=sender.hostname)
    queueing.wake_queued(queues=set(queues), older_than=0)
    threading.Thread(target=workers.keep_announcing, args=[queues], daemon=True).start()
