"""Keeping a study's figures ready: a small study's are worked out on the spot, a large one's by a worker."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone

from annotation.clock import is_recent
from annotation.jobs.queueing import start_job
from annotation.models.items import Batch, Origin
from annotation.models.jobs import Job
from annotation.models.quality import Decision, Sample, Snapshot
from annotation.models.studies import Study
from annotation.records.news import items_stamp, withdrawals_so_far
from mtbias.console import Progress, no_progress

FORMAT = 4
"""Raise it when the content of a snapshot changes, and old ones are worked out again."""
JOB = "figures"
MOST_ANSWERS_ON_THE_SPOT, MOST_ITEMS_ON_THE_SPOT = 2000, 20_000
REST = timedelta(minutes=1)
"""Between two jobs for one study, so that watching a busy study does not keep a worker busy too."""


@dataclass(frozen=True)
class Figures:
    content: Any
    """None until a worker has made the first snapshot."""
    computed_at: datetime | None
    stale: bool = False
    job: Job | None = None
    """The job that is bringing them up to date, or that last failed to."""

    @property
    def just_now(self) -> bool:
        return is_recent(self.computed_at, timedelta(minutes=1))


@dataclass(frozen=True)
class _State:
    basis: str
    fingerprint: str
    small: bool


def figures_of(study: Study, part: str) -> Figures:
    """One part of the latest snapshot."""
    latest = latest_snapshot(study, part)
    return replace(latest, content=latest.content and getattr(latest.content, part))


def latest_snapshot(study: Study, *parts: str) -> Figures:
    """With those parts loaded, and never waiting for a large study's. Asking for a stale one sets a worker on it."""
    state = _state(study)
    # What was worked out before a withdrawal, or under another version, is never shown, even while a worker is at it.
    kept = Snapshot.objects.filter(study=study, basis=state.basis).only("fingerprint", "computed_at", *parts).first()
    if kept and kept.fingerprint == state.fingerprint:
        return Figures(kept, kept.computed_at)
    if state.small:
        snapshot = _take(study, state, no_progress)
        return Figures(snapshot, snapshot.computed_at)
    job = study.jobs.filter(kind=JOB).order_by("-pk").first()
    resting = job and is_recent(job.finished_at, REST) and (kept or job.error)
    if not (job and job.active) and not resting:
        job = start_job(kind=JOB, study=study, merge=True)
    renewing = job if job and (job.active or job.error) else None
    return Figures(kept, kept.computed_at if kept else None, stale=True, job=renewing)


def fresh_snapshot(study: Study, on_progress: Progress = no_progress) -> Snapshot:
    """Up to date, however long that takes."""
    state = _state(study)
    kept = Snapshot.objects.filter(study=study, basis=state.basis, fingerprint=state.fingerprint).first()
    return kept or _take(study, state, on_progress)


def _take(study: Study, state: _State, on_progress: Progress) -> Snapshot:
    from annotation.quality.figures.computing import compute

    # The state was read first, so whatever arrives meanwhile leaves this snapshot stale and not wrongly fresh.
    stamp = {"basis": state.basis, "fingerprint": state.fingerprint, "computed_at": timezone.now()}
    fields = stamp | compute(study, on_progress)
    with transaction.atomic():
        if _basis(study) == state.basis:
            Snapshot.objects.update_or_create(study=study, defaults=fields)
    return Snapshot(study=study, **fields)


def _basis(study: Study) -> str:
    return f"{FORMAT}:{study.version}:{withdrawals_so_far(study)}"


def _state(study: Study) -> _State:
    batches = list(Batch.objects.filter(source__study=study, complete=True).order_by("pk").values_list("pk", flat=True))
    answers, origins = study.answers.count(), Origin.objects.filter(batch__in=batches).count()
    parts = (
        (answers, study.answers.aggregate(Max("pk"))),
        (origins, batches),
        list(study.questionnaires.filter(set_aside=True).order_by("version").values_list("version")),
        (study.recount_due, items_stamp(study), bool(study.gold_every)),
        Decision.objects.filter(study=study).aggregate(Max("pk"), Count("pk")),
        list(Sample.objects.filter(source__study=study).order_by("pk").values_list("pk")),
        list(study.sources.order_by("pk").values_list("name")),
        list(study.participants.order_by("pk").values_list("code", "excluded", "background", "limits__without")),
        (study.asks_limits, list(study.phones.exclude(limits=None).order_by("pk").values_list("limits__without"))),
        # While a job recounts someone's answers, the figures are half changed.
        study.jobs.filter(kind="recount").exclude(finished_at=None).aggregate(Max("pk")),
    )
    return _State(
        basis=_basis(study),
        fingerprint=hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest(),
        small=answers <= MOST_ANSWERS_ON_THE_SPOT and origins <= MOST_ITEMS_ON_THE_SPOT,
    )
