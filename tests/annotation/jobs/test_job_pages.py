from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.jobs.kinds import KINDS, QUICK, JobKind
from annotation.jobs.queueing import start_job
from annotation.models.jobs import Job, Worker
from mtbias.errors import UserError
from tests.support.fixtures import run_jobs


@pytest.fixture
def job(client, admin, study, monkeypatch):
    """Fails the first time, and succeeds the second."""

    def work(run):
        if run.job.attempt == 1:
            raise UserError("Row 7 has no <text>.")
        return {"summary": "Counted them all."}

    monkeypatch.setitem(KINDS, "count", JobKind(work, "Counting", QUICK, "", False))
    client.force_login(admin)
    return start_job(kind="count", study=study, by=admin)


def test_a_queued_job_warns_until_a_worker_is_there(client, job):
    pages = (job.get_absolute_url(), "/s/village/jobs/")
    assert all("No worker is running" in client.get(page).text for page in pages)
    Worker.objects.create(queue=QUICK, alive_at=timezone.now())
    assert not any("No worker is running" in client.get(page).text for page in pages)


def test_a_running_job_shows_its_progress_and_time_left(client, job):
    Job.objects.update(state="running", done=1000, total=4000, started_at=timezone.now() - timedelta(seconds=190))
    text = client.get("/s/village/jobs/").text
    assert "1,000 of 4,000" in text
    assert "Time left: about 10 minutes" in text


def test_a_failed_job_says_why_and_can_be_tried_again(client, job):
    run_jobs()
    assert "Row 7 has no &lt;text&gt;." in client.get("/s/village/jobs/").text

    client.post(f"{job.get_absolute_url()}retry/")
    run_jobs()
    assert "Counted them all." in client.get(job.get_absolute_url()).text


def test_a_cancelled_job_never_runs(client, job):
    client.post(f"{job.get_absolute_url()}cancel/")
    run_jobs()
    job.refresh_from_db()
    assert (job.state, job.attempt) == ("cancelled", 0)
    assert "already ended" in client.post(f"{job.get_absolute_url()}cancel/", follow=True).text
