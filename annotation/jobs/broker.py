"""Celery: one task, whose only argument is the job to look at."""

import threading
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections

from annotation.jobs import running, workers

app = Celery("uthan")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="uthan.run_job")
def run_job(job_id: int) -> None:
    close_old_connections()
    try:
        running.execute(job_id)
    finally:
        close_old_connections()


@signals.setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone once this signal has a receiver."""


@signals.worker_ready.connect
def _announce(**_: Any) -> None:
    queues = list(app.amqp.queues.consume_from)
    threading.Thread(target=workers.keep_announcing, args=[queues], daemon=True).start()
