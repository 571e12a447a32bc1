"""Work for Celery workers. The row is the job; a message only wakes a worker."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.fields import MessageField, MessagesField
from annotation.models.studies import Study


class State(models.TextChoices):
    QUEUED = "queued", _("Queued")
    RUNNING = "running", _("Running")
    WAITING = "waiting", _("Running in parts")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


ACTIVE = (State.QUEUED, State.RUNNING, State.WAITING)
LABELS: dict[str, object] = {}
"""By kind, as `jobs.kinds.job_kind` registers them."""


class Job(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="jobs")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    kind = models.CharField(max_length=40)
    params = models.JSONField(default=dict)
    lane = models.CharField(max_length=100, blank=True, help_text="Jobs in one lane run one at a time.")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0, help_text="Only the latest attempt may write to the row.")
    worker = models.CharField(max_length=200, blank=True, help_text="Who took it; empty for a command.")
    stalls = models.PositiveIntegerField(default=0, help_text="Workers lost since the last checkpoint.")
    checkpoint = MessagesField(default=dict)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(null=True)
    result = MessagesField(default=dict)
    error = MessageField(blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    alive_at = models.DateTimeField(default=timezone.now, help_text="The last heartbeat, or the last waking.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_running_job_per_lane",
                fields=["lane"],
                condition=models.Q(state="running") & ~models.Q(lane=""),
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.study.slug, self.pk])

    @property
    def label(self) -> str:
        return str(LABELS.get(self.kind, self.kind))

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def time_left(self) -> timedelta | None:
        if not (self.active and self.started_at and self.total and self.done):
            return None
        spent = timezone.now() - self.started_at
        # Less than none, if the clock has been put back since.
        return spent * (max(self.total - self.done, 0) / self.done) if spent >= timedelta(0) else None


class Worker(models.Model):
    """A worker's last sign of life on one queue."""

    queue = models.CharField(max_length=20, primary_key=True)
    alive_at = models.DateTimeField()
