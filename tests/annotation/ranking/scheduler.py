from datetime import timedelta

from django.utils import timezone

from annotation.models.jobs import Job
from annotation.ranking.jobs import keep_ranked
from tests.support.fixtures import run_jobs


def tick(study):
    """One look by the scheduler, a while after the last job, and the work that it starts."""
    earlier = timezone.now() - timedelta(minutes=2)
    Job.objects.exclude(finished_at=None).update(started_at=earlier, finished_at=earlier)
    keep_ranked(study)
    run_jobs()
