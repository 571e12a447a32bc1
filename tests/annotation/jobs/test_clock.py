"""The laptop's clock ran three days fast, and has been corrected."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.jobs import queueing, workers
from annotation.models.accounts import Throttle
from annotation.models.jobs import Job, State, Worker
from annotation.web.throttle import WRONG_CODES, WRONG_PASSWORDS

FAST = timedelta(days=3)


@pytest.mark.parametrize("limit", [WRONG_CODES, WRONG_PASSWORDS])
def test_a_typo_made_then_locks_nobody_out_and_guessing_is_still_slowed(db, limit):
    limit.spend("rahima")
    Throttle.objects.update(clear_at=time.time() + FAST.total_seconds())

    assert limit.wait("rahima") == 0
    for _ in range(limit.burst + 1):
        limit.spend("rahima")
    assert limit.wait("rahima") > 0


def test_many_guesses_at_once_are_not_mistaken_for_a_wrong_clock(db):
    for _ in range(40):
        WRONG_PASSWORDS.spend("rahima")
    assert WRONG_PASSWORDS.wait("rahima") > WRONG_PASSWORDS.burst * WRONG_PASSWORDS.seconds


def test_jobs_last_heard_of_then_are_taken_up_again(study, monkeypatch):
    then, woken = timezone.now() + FAST, []
    monkeypatch.setattr(queueing, "wake", woken.append)
    lost = Job.objects.create(study=study, kind="rank", state=State.RUNNING, alive_at=then, started_at=then)
    alive = Job.objects.create(study=study, kind="rank", state=State.RUNNING)
    unheard, _just_queued = (Job.objects.create(study=study, kind="rank", alive_at=at) for at in (then, timezone.now()))

    queueing.requeue_stalled()
    queueing.wake_queued(queues={"quick"}, older_than=30)

    assert woken == [lost, unheard]
    assert Job.objects.get(state=State.RUNNING) == alive
    lost.done, lost.total = 1, 2
    assert lost.time_left is None


def test_a_worker_last_seen_then_is_not_reported_as_running(db):
    Worker.objects.create(queue="models", alive_at=timezone.now() + FAST)
    workers.announce("quick")

    assert workers.served_queues() == {"quick"}
