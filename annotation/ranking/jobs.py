"""When a study is ranked: on request, and by the scheduler as items and labels arrive. Never during a sync."""

import hashlib
from datetime import timedelta

from annotation.clock import is_recent
from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.items import Batch, Item
from annotation.models.jobs import Job, State
from annotation.models.ranking import Ranking
from annotation.models.studies import Study
from annotation.ranking.choices import choose_scorers, picked_scorers
from annotation.ranking.standings import current_ranking
from annotation.records.news import items_stamp
from mtbias.bengali.selection import REFIT_EVERY

RANK = "rank"  # Runs the slow scorers on what they have not seen, then ranks.
REFIT = "refit"  # Ranks with what is at hand.
CONSULT = "consult"  # Asks a language model about the best items.
AFTER_A_FAILURE = timedelta(minutes=10)
_REFIT_SHARE = 50  # A refit reads every answer, so it waits until they have grown by one in so many.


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
    unranked = Item.objects.filter(batch__in=batches, retired=False, pk__gt=ranking.last_item if ranking else 0)
    if unranked.exists() and _may_start(study, RANK):
        request_ranking(study=study)
        return
    if ranking is None:
        return
    due = refit_every(ranking)
    fresh = study.answers.filter(pk__gt=ranking.last_answer, counted=True)[:due].count()
    if (fresh >= due or ranking.goals != goals_of(study)) and _may_start(study, REFIT):
        request_refit(study=study)


def refit_every(ranking: Ranking | None) -> int:
    """The new answers after which the ranking learns again."""
    return max(REFIT_EVERY, ranking.answers // _REFIT_SHARE if ranking else 0)


def goals_of(study: Study) -> str:
    """Changes when items may have opened, closed or gone with no answer arriving, as when an import is undone."""
    batches = Batch.objects.filter(source__study=study, complete=True).count()
    aside = list(study.questionnaires.filter(set_aside=True).order_by("version").values_list("version", flat=True))
    goals = (study.labels_per_item, study.extra_labels, study.version, batches, aside, items_stamp(study))
    return hashlib.sha256(repr(goals).encode()).hexdigest()[:32]


def _may_start(study: Study, kind: str) -> bool:
    last = study.jobs.filter(kind=kind).order_by("-pk").first()
    if last is None:
        return True
    if last.active or last.finished_at is None:
        return False
    # A rest as long as the last run leaves the machine to the phones for at least half of the time.
    took = min(last.finished_at - (last.started_at or last.finished_at), timedelta(minutes=1))
    return not is_recent(last.finished_at, took if last.state == State.DONE else AFTER_A_FAILURE)
