"""Sending items to the experts' study. Only their words go: no answer, label, gold or other data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation import audit
from annotation.database import in_chunks
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.items.origins import delete_if_empty, settle_repeats
from annotation.models.accounts import User
from annotation.models.items import Batch, Origin
from annotation.models.people import Participant
from annotation.models.rounds import SECOND_ROUND, Round
from annotation.models.studies import Role, Status, Study, lock_study
from annotation.models.translation import Derivation
from annotation.quality.filters import RETIRED, ItemFilter, filtered_item_ids
from annotation.records.withdrawal import copies_of
from annotation.rounds.linking import not_asked, open_round, round_after
from annotation.web.access import holds, role_in
from mtbias.console import Progress, no_progress
from mtbias.errors import UserError
from mtbias.messages import Message, joined

_CHUNK = 500


@dataclass(frozen=True)
class Sent:
    experts: Study
    added: int
    already: int
    """Items that passed the filter, and had been sent before."""
    warnings: Sequence[Message]

    @property
    def summary(self) -> str:
        sent = Message("Sent {n:,} item(s) to {name}.", n=self.added, name=self.experts.slug)
        return joined([sent, Message("{n:,} had been sent before.", n=self.already) if self.already else ""])

    def as_json(self) -> dict[str, Any]:
        return {"study": self.experts.slug, "added": self.added, "already": self.already, "warnings": self.warnings}


def to_send(study: Study, wanted: ItemFilter) -> list[int]:
    """The items that pass and can be answered. Where texts are compared, those are the tuples."""
    ids = [] if wanted.state == RETIRED else filtered_item_ids(study=study, wanted=wanted)
    if not study.design.compares:
        return ids
    tuples = set(study.items.filter(retired=False, shown__has_key="texts").values_list("pk", flat=True))
    return sorted(tuples.intersection(ids) or tuples.intersection(copies_of(study, ids)))


def sent_before(study: Study) -> set[int]:
    """Its items that experts have, unless their sending was taken out."""
    links = Derivation.objects.filter(parent__study=study, to_experts=True, item__origins__taken_out=False)
    return set(links.values_list("parent", flat=True))


def sendings_to(experts: Study) -> QuerySet[Batch]:
    """The latest first."""
    return Batch.objects.filter(source__study=experts, method=SECOND_ROUND, taken_out=False).order_by("-pk")


def check_sending(study: Study, by: User | None) -> None:
    if study.template == SECOND_ROUND:
        raise UserError("This study is a second round already.")
    if not (second := round_after(study)):
        return
    if by and not holds(role_in(second.experts, by), Role.RESEARCHER):
        raise UserError("Only a researcher of the experts' study can add to it. Ask one of its owners.")
    if second.experts.archived:
        raise UserError("The experts' study is archived. Bring it back first.")


def send_to_experts(
    *,
    study: Study,
    wanted: ItemFilter | None = None,
    labels_per_item: int | None = None,
    by: User | None = None,
    on_progress: Progress = no_progress,
) -> Sent:
    """Safe to repeat: an item is sent once. `labels_per_item` is for the experts' study, when it is first made."""
    check_sending(study, by)
    wanted = wanted or ItemFilter()
    if not (passing := to_send(study, wanted)):
        raise UserError("No item passes this filter, so nothing was sent.")
    second, added = open_round(study=study, labels_per_item=labels_per_item, by=by), 0
    if new := sorted(set(passing) - sent_before(study)):
        details = {"filter": wanted.as_params()}
        batch = start_batch(study=second.experts, source=study.slug, method=SECOND_ROUND, details=details, by=by)
        for done, chunk in enumerate(in_chunks(new, _CHUNK)):
            on_progress(done * _CHUNK, len(new))
            added += _send(study, batch, chunk)
        delete_if_empty([batch.pk])
        audit.record(by=by, action="items.sent", study=study, subject=second.experts.slug, items=added)
    return Sent(second.experts, added, len(passing) - len(new), _warnings(second))


@transaction.atomic
def _send(study: Study, batch: Batch, item_ids: Sequence[int]) -> int:
    # Locked, so that an edit or a withdrawal comes either before this, or after and finds the copies.
    lock_study(study.pk)
    written = Origin.objects.filter(item__in=item_ids).exclude(contributor=None)
    writers = Participant.objects.filter(pk__in=written.values("contributor")).order_by("pk")
    list(writers.select_for_update(no_key=True).values_list("pk"))
    items = list(study.items.filter(pk__in=item_ids, retired=False).order_by("pk").select_for_update(no_key=True))
    links = Derivation.objects.filter(parent__in=items, to_experts=True)
    copies = dict(links.values_list("parent", "item"))
    fresh = [item for item in items if item.pk not in copies]
    # The id of a participant's own sentence is never published, so it stays behind.
    theirs = set(written.values_list("item", flat=True))
    words = [
        NewItem(
            item.text,
            ident="" if item.pk in theirs else item.ident,
            context=item.context,
            shown=item.shown,
            distinct=f"{SECOND_ROUND} {item.pk}",
        )
        for item in fresh
    ]
    made = add_items(batch=batch, items=words).item_ids
    pairs = zip(fresh, made, strict=True)
    Derivation.objects.bulk_create(Derivation(parent=item, item_id=copy, to_experts=True) for item, copy in pairs)
    return len(fresh) + _bring_back(batch, list(copies.values()))


def _bring_back(batch: Batch, item_ids: list[int]) -> int:
    """Items that were retired with their answers, when an earlier sending was taken out."""
    gone = Origin.objects.filter(item__in=item_ids, taken_out=True).values_list("item", "ident")
    again = Origin.objects.bulk_create(Origin(item_id=pk, batch=batch, ident=ident, said={}) for pk, ident in gone)
    settle_repeats(batch.source.study, batch.origins.filter(item__in=item_ids))
    return len(again)


def _warnings(second: Round) -> list[Message]:
    warnings = []
    if missing := not_asked(second):
        said = Message("The experts' design has been changed, and does not ask: {names}.", names=", ".join(missing))
        warnings.append(said)
    if second.experts.status != Status.OPEN:
        warnings.append(Message("The experts' study is not open, so it deals no items."))
    return warnings
