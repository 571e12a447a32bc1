"""Adjudication: a researcher settles an item's label, and every answer stays as it was."""

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from annotation import audit
from annotation.models.accounts import User
from annotation.models.items import Item
from annotation.models.quality import Decision
from annotation.models.studies import Study
from annotation.quality.questions import ONE_CHOICE, first_question
from annotation.records.counting import recount
from mtbias.errors import UserError

LONGEST_NOTE = 1000


def waiting_disputes(study: Study) -> QuerySet[Item]:
    return study.items.filter(disputed=True, decision="").order_by("pk")


@transaction.atomic
def decide(*, item: Item, value: str, note: str = "", by: User | None) -> Decision:
    """Record a decision on the first question. An empty `value` gives the label back to the annotators."""
    asked = first_question(item.study)
    if asked is None or asked.question.type not in ONE_CHOICE:
        raise UserError("Only a study whose first question is a single choice has labels to decide.")
    if value and value not in asked.values:
        raise UserError("Choose one of the first question's answers.")
    if len(note) > LONGEST_NOTE or "\0" in note:
        raise UserError("A note is plain text of up to {most} characters.", most=LONGEST_NOTE)
    # The item first: its lock puts two researchers' decisions in the same order here and in the history.
    Item.objects.filter(pk=item.pk).update(decision=value)
    decision = Decision.objects.create(
        item=item, study=item.study, question=asked.question.name, value=value, note=note.strip(), by=by
    )
    recount(study=item.study, item_ids=[item.pk])
    audit.record(by=by, action="item.decided" if value else "item.reopened", study=item.study, subject=item.ident)
    return decision


def apply_decisions(*, study: Study) -> None:
    """Keep on items only what was decided about today's first question. Recount them afterwards."""
    first, history = first_question(study), Decision.objects.filter(study=study)
    latest = history.filter(item=OuterRef("pk"), question=first.question.name if first else "").order_by("-pk")
    study.items.filter(pk__in=history.values("item")).update(
        decision=Coalesce(Subquery(latest.values("value")[:1]), Value(""))
    )
