from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.jobs.kinds import TIMERS
from annotation.jobs.watching import CLOSED_EVERY, every_study
from annotation.models.jobs import Job, State
from annotation.models.studies import Status, Study


@pytest.fixture
def timers():
    before = dict(TIMERS)
    yield before
    TIMERS.clear()
    TIMERS.update(before)


def closed_studies(count):
    return Study.objects.bulk_create(Study(slug=f"old-{number}", status=Status.CLOSED) for number in range(count))


def test_closed_studies_add_no_query_to_a_tick(study):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for timer, seconds in TIMERS.items():
                if seconds < CLOSED_EVERY:
                    timer()
        return len(made)

    queries()
    with_one = queries()
    closed_studies(199)

    assert queries() == with_one


def test_a_closed_study_is_looked_at_after_a_job_and_otherwise_hourly(study, timers):
    imported, resting = closed_studies(2)
    for one, ago in ((imported, timedelta(seconds=5)), (resting, timedelta(hours=1))):
        Job.objects.create(study=one, kind="import", state=State.DONE, finished_at=timezone.now() - ago)
    seen = []

    tick = every_study(2)(lambda one: seen.append(one))
    tick()
    assert set(seen) == {study, imported}

    [hourly] = set(TIMERS) - {tick, *timers}
    hourly()
    assert resting in seen


def test_a_fault_in_one_study_does_not_hide_the_others(study, timers, caplog):
    Study.objects.create(slug="second")
    seen = []

    every_study(2)(lambda one: (seen.append(one), 1 / 0))()

    assert len(seen) == len(caplog.records) == 2
