"""The loop that calls timers. Celery's beat would send a message at every tick, work or no work."""

import logging
import threading
import time

from django.db import connection

from annotation.jobs.kinds import TIMERS, Timer

logger = logging.getLogger(__name__)


def run_scheduler(stop: threading.Event) -> None:
    due: dict[Timer, float] = {}
    while not stop.is_set():
        for timer, seconds in list(TIMERS.items()):
            if time.monotonic() >= due.get(timer, 0):
                _call(timer)
                due[timer] = time.monotonic() + seconds
        stop.wait(0.5)


def _call(timer: Timer) -> None:
    try:
        timer()
    except Exception:
        logger.exception("timer failed")
        connection.close()
