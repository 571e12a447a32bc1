"""Timers that look at each study, at a cost that does not grow with the closed ones."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import wraps

from django.db import InterfaceError, OperationalError
from django.db.models import Q, QuerySet

from annotation.clock import is_recent
from annotation.jobs.kinds import Timer, every
from annotation.models.jobs import Job
from annotation.models.studies import Status, Study

logger = logging.getLogger(__name__)
Look = Callable[[Study], None]

CLOSED_EVERY = 3600
AWAKE_AFTER_A_JOB = timedelta(minutes=2)
_LATEST_JOBS = 50


def every_study(seconds: float) -> Callable[[Look], Timer]:
    """Like `every`, for a function of one study. A closed study with no recent job is looked at once an hour."""

    def register(look: Look) -> Timer:
        @every(CLOSED_EVERY)
        def closed() -> None:
            _look_at(Study.objects.filter(status=Status.CLOSED), look)

        @every(seconds)
        @wraps(look)
        def in_use() -> None:
            _look_at(studies_in_use(), look)

        return in_use

    return register


def studies_in_use() -> QuerySet[Study]:
    """Those that are not closed, and those where a job such as an import has just ended."""
    latest = Job.objects.order_by("-pk").values_list("study", "finished_at")[:_LATEST_JOBS]
    stirred = {study for study, finished_at in latest if is_recent(finished_at, AWAKE_AFTER_A_JOB)}
    return Study.objects.filter(~Q(status=Status.CLOSED) | Q(pk__in=stirred))


def _look_at(studies: Iterable[Study], look: Look) -> None:
    for study in studies:
        try:
            look(study)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            # One study's fault must not keep the timer from those that come after it.
            logger.exception("timer failed")
