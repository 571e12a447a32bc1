"""Adjudication: a researcher settles an item's label on any question, and every answer stays as it was."""

from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from annotation import audit
from annotation.models.accounts import User
from annotation.models.items import Item
from annotation.models.quality import Decision
from annotation.models.studies import Study
from annotation.quality.questions import Asked
from annotation.quality.votes import LONGEST_NOTE as LONGEST_NOTE
from annotation.quality.votes import locked_vote
from annotation.records.counting import recount
from annotation.records.decisions import decided_in, refresh_decisions
from annotation.records.rebuilding import apply_design
from mtbias.errors import UserError


def waiting_disputes(study: Study) -> QuerySet[Item]:
    return study.items.filter(disputed=True, decision="").order_by("pk")


def decision_state(item_id: int) -> object:
    """What someone who decides an item has before them: its text, the question, and the decisions so far."""
    state = Item.objects.filter(pk=item_id).annotate(latest=Max("decisions"))
    return state.values_list("revision", "study__version", "latest").first()


@transaction.atomic
def decide(*, item: Item, value: str, note: str = "", by: User | None, question: str | None = None) -> Decision:
    """Record a decision, written as a vote, by default on the first question. An empty one gives the label back."""
    study, pool, asked, value = locked_vote(study_id=item.study_id, value=value, note=note, question=question)
    so_far = decided_in(pool, item.decisions.all())[asked.name]
    if not value and so_far.returned and not so_far.own:
        raise UserError("That decision came from the second round. To replace it, decide it yourself.")
    decision = new_decision(asked, study=study, item_id=item.pk, value=value, note=note.strip(), by=by)
    decision.save()
    refresh_decisions(pool, [item.pk])
    recount(study=item.study, item_ids=[item.pk])
    action = "item.decided" if value else "item.reopened"
    audit.record(by=by, action=action, study=item.study, subject=item.ident, question=asked.name)
    return decision


def new_decision(asked: Asked, **fields: Any) -> Decision:
    """Not yet saved. It is filed under the latest version that asked the question."""
    version, form = next(iter(asked.forms.items()))
    return Decision(question=form.question.name, version=version, **fields)


def apply_decisions(*, study: Study) -> None:
    """Keep on items only what was decided about today's first question. Recount them afterwards."""
    apply_design(study=study)
