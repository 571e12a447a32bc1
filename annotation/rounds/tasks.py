"""The job that sends many items, and how a second round follows what happens in either study."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.jobs.kinds import job_kind
from annotation.jobs.running import Run
from annotation.models.accounts import User
from annotation.models.items import Batch
from annotation.models.rounds import SECOND_ROUND
from annotation.models.studies import Study
from annotation.quality.filters import ItemFilter
from annotation.quality.report import add_section
from annotation.records.counting import after_counting
from annotation.rounds.comparing import in_a_terminal, round_figures
from annotation.rounds.linking import links_of, round_of
from annotation.rounds.returning import follow_items, take_back
from annotation.rounds.sending import send_to_experts, sendings_to
from annotation.takeout.kinds import Addition, addition, before_a_study_goes, before_items_go
from mtbias.messages import joined

SEND = "send-to-experts"

add_section("second_round", figures=round_figures, lines=in_a_terminal)


@job_kind(SEND, label=_("Sending items to experts"), lane="import")
def send(run: Run) -> dict[str, Any]:
    """Takes `filters` and `labels_per_item`."""
    sent = send_to_experts(
        study=run.study,
        wanted=ItemFilter.from_params(run.params["filters"]),
        labels_per_item=run.params.get("labels_per_item"),
        by=run.job.by,
        on_progress=run.progress,
    )
    page = reverse("second-round", args=[run.study.slug])
    return sent.as_json() | {"summary": joined([sent.summary, *sent.warnings]), "next": page}


@after_counting
def follow_the_experts(study: Study, item_ids: Sequence[int] | None) -> None:
    # The template tells without a query, which matters in every sync of every other study.
    if study.template == SECOND_ROUND:
        follow_items(study, item_ids)


def _take_back(study: Study, **which: Any) -> None:
    if study.template == SECOND_ROUND and (second := round_of(study)):
        take_back(second, links_of(second).filter(**which))


@before_items_go
def take_back_with_items(study: Study, item_ids: list[int]) -> None:
    _take_back(study, item__in=item_ids)


@before_a_study_goes
def take_back_with_the_study(study: Study) -> None:
    _take_back(study)


@addition
class Sendings(Addition[Batch]):
    """They are taken out of the experts' study."""

    name = "sending"
    label = _("Items sent to experts")
    page = "second-round"

    def all(self, study: Study) -> QuerySet[Batch]:
        return sendings_to(study).select_related("source__study")

    def describe(self, thing: Batch) -> str:
        return f"{thing.source.name}, {thing.created_at:%Y-%m-%d}"

    def batches(self, thing: Batch) -> list[Batch]:
        return [thing]

    def also(self, thing: Batch) -> dict[Any, int]:
        second = round_of(thing.source.study)
        returned = links_of(second).filter(item__batch=thing, returned=True).count() if second else 0
        return {_("Items of the first round that lose the experts' decisions"): returned}

    def begin(self, thing: Batch, by: User | None) -> None:
        _take_back(thing.source.study, item__batch=thing)
