from functools import partial
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.items.editing import on_rewording
from annotation.items.redacting import Redaction, on_redaction
from annotation.jobs.kinds import MODELS, every, job_kind
from annotation.jobs.running import Run
from annotation.jobs.watching import every_study
from annotation.models.items import Item
from annotation.models.people import Participant
from annotation.models.ranking import Aim, Lease, Limits, SlowScores
from annotation.models.studies import Study
from annotation.ranking import cache_files, choices
from annotation.ranking.aims import scorers_in_use
from annotation.ranking.consulting import consult
from annotation.ranking.forgetting import forget_texts
from annotation.ranking.jobs import CONSULT, RANK, REFIT, keep_ranked, request_ranking, request_refit
from annotation.ranking.leases import prune_leases
from annotation.records.withdrawal import Withdrawal, on_withdrawal
from mtbias.messages import Message


@job_kind(RANK, label=_("Rank the items"), lane="ranking")
def rank(run: Run) -> dict[str, Any]:
    from annotation.ranking.probing import is_due
    from annotation.ranking.slow_scores import unscored

    study, names = run.study, scorers_in_use(run.study)
    due = [name for name in names if choices.is_slow(study, name) and unscored(study, name)]
    due += [name for name in names if choices.is_probe(study, name) and is_due(study)]
    run.in_parts("score", [{"scorer": name} for name in due])
    return refit(run)


@job_kind(REFIT, label=_("Learn from new labels"), lane="ranking", routine=True)
def refit(run: Run) -> dict[str, Any]:
    from annotation.ranking.ranking import rank_study

    ranking = rank_study(study=run.study, progress=run.progress)
    return {
        "items": ranking.items,
        "labels": ranking.labels,
        "scorers": [name for name in ranking.slopes if name != choices.HINTS],
        "signature": ranking.signature,
        "summary": Message(
            "Ranked {n:,} item(s), having learned from {m:,} label(s).", n=ranking.items, m=ranking.labels
        ),
        "next": reverse("ranking", args=[run.study.slug]),
    }


@job_kind("score", label=_("Score the items with a model"), queue=MODELS, lane="scoring")
def score(run: Run) -> dict[str, Any]:
    from annotation.ranking.probing import probe_best
    from annotation.ranking.slow_scores import score_missing

    if choices.is_probe(run.study, run.params["scorer"]):
        return {"items": probe_best(study=run.study, progress=run.progress)}
    return {"items": score_missing(study=run.study, name=run.params["scorer"], progress=run.progress)}


@job_kind(CONSULT, label=_("Ask a language model"), queue=MODELS, lane="scoring")
def ask_the_model(run: Run) -> dict[str, Any]:
    result = consult(study=run.study, prompt=run.params["prompt"], item_ids=run.params["items"], progress=run.progress)
    request_ranking(study=run.study, by=run.job.by)
    summary = Message("The model rated {n:,} item(s).", n=result["items"])
    return result | {"summary": summary, "next": reverse("ranking", args=[run.study.slug])}


@every_study(2)
def keep_studies_ranked(study: Study) -> None:
    keep_ranked(study)


every(3600)(prune_leases)


@on_withdrawal
def unlearn(participant: Participant, withdrawal: Withdrawal) -> None:
    Lease.objects.filter(participant=participant).delete()
    Limits.objects.filter(participant=participant).delete()
    for study in withdrawal.studies:
        if study.rankings.exists():
            # Erased at once: the refit may wait for a worker, or fail.
            transaction.on_commit(partial(cache_files.erase, study, features=bool(withdrawal.item_ids)))
            request_refit(study=study)


@on_rewording
def score_again(item: Item) -> None:
    """What a model made of the old words says nothing of the new. Quick scorers follow by themselves."""
    if SlowScores.objects.filter(study=item.study).exists():
        from annotation.ranking.slow_scores import drop_scores

        drop_scores(study=item.study, item_ids=[item.pk])
        request_ranking(study=item.study)


@on_redaction
def forget_redacted(redaction: Redaction) -> None:
    for study in redaction.studies:
        redaction.rewrite(Aim.objects.filter(study=study), "seeds", "words", "prompt")
        forget_texts(study=study, item_ids=redaction.item_ids)
