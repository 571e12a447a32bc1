"""Knowing whether a worker is there."""

import time
from collections.abc import Sequence
from datetime import timedelta

from django.db import Error, connection
from django.utils import timezone

from annotation.clock import recent
from annotation.models.jobs import Worker

INTERVAL = 15
SCHEDULER = "scheduler"  # It shows itself as if it were the worker of a queue.


def served_queues() -> set[str]:
    alive = recent("alive_at", timedelta(seconds=3 * INTERVAL))
    return set(Worker.objects.filter(alive).values_list("queue", flat=True))


def announce(queue: str) -> None:
    Worker.objects.update_or_create(queue=queue, defaults={"alive_at": timezone.now()})


def keep_announcing(queues: Sequence[str]) -> None:
    while True:
        try:
            for queue in queues:
                announce(queue)
        except Error:
            connection.close()
        time.sleep(INTERVAL)
