from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.models.quality import Snapshot
from annotation.quality import snapshots
from annotation.quality.figures import computing
from annotation.quality.snapshots import figures_of, fresh_snapshot
from annotation.records.withdrawal import withdraw
from tests.support.fixtures import give, run_jobs


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_ANSWERS_ON_THE_SPOT", 0)


def answers_in(study):
    return figures_of(study, "summary").content["counts"]["answers"]


def test_a_small_studys_figures_are_always_current_and_made_once(study, item):
    give(item, "a", biased="yes")
    assert answers_in(study) == 1
    give(item, "b", biased="yes")

    assert answers_in(study) == 2
    assert figures_of(study, "summary").computed_at == figures_of(study, "groups").computed_at
    assert not study.jobs.exists()


def test_a_large_studys_figures_come_from_a_worker_and_show_their_age(study, item, large, client, admin):
    client.force_login(admin)
    give(item, "a", biased="yes")
    for _ in range(2):
        assert "A worker is working out" in client.get("/s/village/").text
    assert study.jobs.count() == 1
    run_jobs()

    give(item, "b", biased="yes")
    earlier = timezone.now() - timedelta(minutes=10)
    Snapshot.objects.update(computed_at=earlier)
    assert "The study has changed since" in client.get("/s/village/").text
    study.jobs.update(finished_at=earlier)
    page = client.get("/s/village/").text

    assert "10\xa0minutes ago" in page
    assert "Newer ones are on their way" in page
    assert answers_in(study) == 1
    run_jobs()
    assert answers_in(study) == 2


def test_a_job_that_fails_is_shown_and_not_started_over_and_over(study, item, large, monkeypatch):
    give(item, "a", biased="yes")
    monkeypatch.setattr(computing, "gather", lambda study: 1 / 0)
    figures_of(study, "summary")
    run_jobs()

    assert "ZeroDivisionError" in figures_of(study, "summary").job.error
    assert study.jobs.count() == 1


def test_a_withdrawal_erases_the_figures(study, item, large):
    person = give(item, "a", biased="yes")
    give(item, "b", biased="no")
    fresh_snapshot(study)

    withdraw(participant=person, by=None)

    assert not Snapshot.objects.exists()
    assert figures_of(study, "summary").content is None


def test_figures_begun_before_a_withdrawal_are_not_kept(study, item):
    person = give(item, "a", biased="yes")

    fresh_snapshot(study, lambda done, total: done == total and withdraw(participant=person, by=None))

    assert not Snapshot.objects.exists()
    assert answers_in(study) == 0
