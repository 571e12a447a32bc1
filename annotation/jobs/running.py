"""Running a job, in a worker or in a command's own process."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import Error, IntegrityError, InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.database import is_disk_full
from annotation.jobs import queueing
from annotation.jobs.kinds import KINDS
from annotation.models.accounts import User
from annotation.models.jobs import Job, State
from annotation.models.studies import Study
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message

logger = logging.getLogger(__name__)
DISK_FULL = Message("The disk is full. Free some space, then retry the job.")


class Stopped(Exception):
    """The job was cancelled, or given to another worker."""


class _Waiting(Exception):
    """The job gives up its worker until its parts have ended."""


class Run:
    """What a job's function is given."""

    def __init__(self, job: Job, on_progress: Progress = no_progress) -> None:
        self.job = job
        self.study: Study = job.study
        self.params: dict[str, Any] = job.params
        self.state: dict[str, Any] = job.checkpoint
        self._on_progress = on_progress
        self._reported = 0.0

    def own_row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, state=State.RUNNING)

    def _write(self, **fields: Any) -> None:
        if not self.own_row().update(alive_at=timezone.now(), **fields):
            raise Stopped

    def progress(self, done: int, total: int | None) -> None:
        """Cheap enough to call often. Raises `Stopped` if the job should end."""
        self._on_progress(done, total)
        if done == total or time.monotonic() - self._reported > 0.5:
            self._reported = time.monotonic()
            self._write(done=done, total=total)

    def checkpoint(self, **state: Any) -> None:
        """Save what the next attempt finds in `state`. Call it in the transaction that writes the work it describes."""
        self._write(checkpoint=self.state | state, stalls=0)
        self.state |= state

    def in_parts(self, kind: str, params: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
        """The results of one job for each of `params`, spread over workers. Call it once in a job.

        The calling function is left here, and run again from its start when the parts have ended.
        """
        parts = list(Job.objects.filter(parent=self.job).order_by("pk"))
        if params and not parts:
            with transaction.atomic():
                self._write(done=0, total=len(params))
                for each in params:
                    queueing.wake(queueing.create_job(kind=kind, study=self.study, params=each, parent=self.job))
            raise _Waiting
        if any(part.active for part in parts):
            raise _Waiting
        for part in parts:
            if part.state != State.DONE:
                raise UserError(part.error or Message("A part of this job was cancelled."))
        return [part.result for part in parts]


def execute(job_id: int, on_progress: Progress = no_progress, worker: str = "") -> bool:
    """Run the job if it is queued and its lane is free, so that a message delivered twice does no harm."""
    job = _claim(job_id, worker)
    if job is None:
        return False
    run = Run(job, on_progress)
    with _heartbeat(run):
        outcome = _attempt(run)
    if outcome:
        ended = outcome["state"] in (State.DONE, State.FAILED)
        run.own_row().update(finished_at=timezone.now() if ended else None, **outcome)
    _wake_those_waiting_for(job)
    return True


def run_now(
    *,
    kind: str,
    study: Study,
    params: dict[str, Any] | None = None,
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> dict[str, Any]:
    """Run a job and its parts in this process, and return its result. No worker is needed."""
    job = queueing.create_job(kind=kind, study=study, params=params, by=by)
    try:
        while job.active:
            part = Job.objects.filter(parent=job, state=State.QUEUED).order_by("pk").first()
            if not (execute(part.pk) if part else execute(job.pk, on_progress)):
                # A worker has a part, or the lane.
                time.sleep(0.2)
                queueing.requeue_stalled()
                queueing.resume_parents()
            job.refresh_from_db()
            on_progress(job.done, job.total)
    except KeyboardInterrupt:
        queueing.cancel_job(job=job)
        raise
    if job.state != State.DONE:
        raise UserError(job.error or "The job was cancelled.")
    result: dict[str, Any] = job.result
    return result


def _claim(job_id: int, worker: str) -> Job | None:
    now = timezone.now()
    try:
        with transaction.atomic():
            claimed = Job.objects.filter(pk=job_id, state=State.QUEUED).update(
                state=State.RUNNING,
                attempt=F("attempt") + 1,
                worker=worker,
                alive_at=now,
                started_at=Coalesce("started_at", Value(now)),
            )
            return Job.objects.select_related("study").get(pk=job_id) if claimed else None
    except IntegrityError:
        return None


def _attempt(run: Run) -> dict[str, Any]:
    """The fields that record how this attempt ended."""
    about = {"job": run.job.pk, "kind": run.job.kind}
    try:
        return {"state": State.DONE, "result": KINDS[run.job.kind].work(run)}
    except Stopped:
        return {}
    except _Waiting:
        return {"state": State.WAITING}
    except UserError as error:
        return {"state": State.FAILED, "error": error.message}
    except Exception as error:
        if is_disk_full(error):
            return {"state": State.FAILED, "error": DISK_FULL}
        logger.exception("job failed", extra=about)
        if isinstance(error, OperationalError | InterfaceError) and run.job.stalls < queueing.MOST_STALLS:
            # The database went away or stayed locked: the job is not at fault.
            connection.close_if_unusable_or_obsolete()
            return {"state": State.QUEUED, "stalls": F("stalls") + 1}
        return {
            "state": State.FAILED,
            "error": Message("Unexpected {kind}: {detail}", kind=type(error).__name__, detail=str(error)[:900]),
        }


def _wake_those_waiting_for(job: Job) -> None:
    if job.parent_id:
        done = Job.objects.filter(parent=job.parent_id, state=State.DONE).count()
        Job.objects.filter(pk=job.parent_id, state=State.WAITING).update(done=done)
    queueing.resume_parents()
    behind = Job.objects.filter(lane=job.lane, state=State.QUEUED).exclude(pk=job.pk).order_by("pk")
    if job.lane and (following := behind.first()):
        queueing.wake(following)


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    """Show that the worker lives, even through a long step that reports no progress."""
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(settings.UTHAN_JOB_STALLED_SECONDS / 5):
            try:
                run.own_row().update(alive_at=timezone.now())
            except Error:
                logger.warning("missed a heartbeat", extra={"job": run.job.pk})
            finally:
                connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
