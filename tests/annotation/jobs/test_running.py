from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.jobs import queueing
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.queueing import cancel_job, requeue_stalled, retry_job, start_job
from annotation.jobs.running import execute, run_now
from annotation.models.jobs import Job, State
from mtbias.errors import UserError
from tests.support.fixtures import run_jobs


class Killed(BaseException):
    pass


@pytest.fixture
def define():
    before = dict(KINDS)
    yield lambda work, **options: job_kind(work.__name__, label="A test", **options)(work).__name__
    KINDS.clear()
    KINDS.update(before)


def fall_silent():
    Job.objects.update(alive_at=timezone.now() - timedelta(hours=1))
    requeue_stalled()


def test_a_message_delivered_twice_runs_the_job_once(study, define):
    def once(run):
        return {"attempt": run.job.attempt}

    job = start_job(kind=define(once), study=study)

    assert [execute(job.pk), execute(job.pk)] == [True, False]
    assert Job.objects.values_list("state", "result").get() == (State.DONE, {"attempt": 1})


def test_a_job_whose_worker_died_goes_on_from_its_checkpoint(study, define):
    steps = []

    def count(run):
        for step in range(run.state.get("next", 0), 4):
            steps.append(step)
            run.checkpoint(next=step + 1)
            if step == 1:
                raise Killed
        return {}

    job = start_job(kind=define(count), study=study)
    with pytest.raises(Killed):
        execute(job.pk)
    requeue_stalled()
    assert not execute(job.pk)

    fall_silent()
    run_jobs()

    assert (steps, Job.objects.get().state) == ([0, 1, 2, 3], State.DONE)


def test_a_job_that_keeps_killing_its_worker_fails_in_the_end(study, define):
    def fatal(run):
        raise Killed

    job = start_job(kind=define(fatal), study=study)
    for _ in range(queueing.MOST_STALLS + 1):
        with pytest.raises(Killed):
            execute(job.pk)
        fall_silent()

    assert "out of memory" in Job.objects.get(state=State.FAILED).error


def test_a_worker_that_was_given_up_on_cannot_overwrite_its_successor(study, define):
    def slow(run):
        if run.job.attempt == 1:
            fall_silent()
            execute(run.job.pk)
        return {"by": run.job.attempt}

    execute(start_job(kind=define(slow), study=study).pk)

    assert Job.objects.get().result == {"by": 2}


def test_a_cancelled_job_stops_and_can_be_retried(study, define):
    def cancelled_once(run):
        if run.job.attempt == 1:
            cancel_job(job=run.job)
        run.progress(1, 1)
        return {}

    job = start_job(kind=define(cancelled_once), study=study)
    run_jobs()
    assert Job.objects.get().state == State.CANCELLED

    retry_job(job=job)
    run_jobs()
    assert Job.objects.get().state == State.DONE


def test_jobs_in_one_lane_wait_for_each_other_and_waiting_requests_merge(study, define):
    overlapped = []

    def learn(run):
        if not overlapped:
            waiting = {start_job(kind="learn", study=study, merge=True).pk for _ in range(3)}
            overlapped.extend(map(execute, waiting))
        return {}

    start_job(kind=define(learn, lane="ranking"), study=study)
    run_jobs()

    assert overlapped == [False]
    assert list(Job.objects.values_list("state", flat=True)) == [State.DONE] * 2


@pytest.mark.parametrize("numbers", [[1, 2, 3], [1, -2]])
def test_a_command_runs_a_jobs_parts_itself(study, define, numbers):
    def square(run):
        if run.params["n"] < 0:
            raise UserError("No negative numbers.")
        return {"square": run.params["n"] ** 2}

    def total(run):
        return {"sum": sum(part["square"] for part in run.in_parts("square", [{"n": n} for n in numbers]))}

    define(square)
    if min(numbers) < 0:
        with pytest.raises(UserError, match="No negative numbers"):
            run_now(kind=define(total), study=study)
    else:
        assert run_now(kind=define(total), study=study) == {"sum": 14}
