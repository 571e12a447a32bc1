"""When a study is ranked: on request, and by the scheduler as items and labels arrive. Never during a sync."""

from datetime import timedelta

from django.utils import timezone

from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.items import Batch, Item
from annotation.models.jobs import Job, State
from annotation.models.studies import Study
from annotation.ranking.choices import choose_scorers, picked_scorers
from annotation.ranking.standings import current_ranking
from mtbias.bengali.selection import REFIT_EVERY

RANK = "rank"  # Runs the slow scorers on what they have not seen, then ranks.
REFIT = "refit"  # Ranks with what is at hand.
AFTER_A_FAILURE = timedelta(minutes=10)


def request_ranking(*, study: Study, by: User | None = None, add: str | None = None) -> Job:
    """Queue a ranking, or return the one that is waiting. `add` names a trained scorer to blend in from now on."""
    if add and (picked := picked_scorers(study)):
        choose_scorers(study=study, names=[*picked, add])
    return start_job(kind=RANK, study=study, by=by, merge=True)


def request_refit(*, study: Study) -> Job:
    return start_job(kind=REFIT, study=study, merge=True)


def keep_ranked(study: Study) -> None:
    """Start whichever job the study is due, if any."""
    ranking = current_ranking(study)
    batches = Batch.objects.filter(source__study=study, complete=True)
    unranked = Item.objects.filter(batch__in=batches, pk__gt=ranking.last_item if ranking else 0)
    if unranked.exists() and _may_start(study, RANK):
        request_ranking(study=study)
        return
    if ranking is None:
        return
    fresh = study.answers.filter(pk__gt=ranking.last_answer, counted=True)[:REFIT_EVERY].count()
    if (fresh >= REFIT_EVERY or ranking.goals != goals_of(study)) and _may_start(study, REFIT):
        request_refit(study=study)


def goals_of(study: Study) -> str:
    """Changes when items may have opened, closed or gone with no answer arriving, as when an import is undone."""
    batches = Batch.objects.filter(source__study=study, complete=True).count()
    return f"{study.labels_per_item}+{study.extra_labels}v{study.version}b{batches}"


def _may_start(study: Study, kind: str) -> bool:
    last = study.jobs.filter(kind=kind).order_by("-pk").first()
    if last is None:
        return True
    if last.active or last.finished_at is None:
        return False
    # A rest as long as the last run leaves the machine to the phones for at least half of the time.
    took = min(last.finished_at - (last.started_at or last.finished_at), timedelta(minutes=1))
    return timezone.now() >= last.finished_at + (took if last.state == State.DONE else AFTER_A_FAILURE)
