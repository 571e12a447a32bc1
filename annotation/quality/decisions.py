"""Adjudication: a researcher settles an item's label, and every answer stays as it was."""

from django.db import transaction
from django.db.models import Max, QuerySet

from annotation import audit
from annotation.models.accounts import User
from annotation.models.items import Item
from annotation.models.quality import Decision
from annotation.models.studies import Study
from annotation.quality.questions import first_question
from annotation.records.counting import recount
from annotation.records.rebuilding import apply_design
from mtbias.errors import UserError

LONGEST_NOTE = 1000


def waiting_disputes(study: Study) -> QuerySet[Item]:
    return study.items.filter(disputed=True, decision="").order_by("pk")


def decision_state(item_id: int) -> object:
    """What someone who decides an item has before them: its text, the question, and the decisions so far."""
    state = Item.objects.filter(pk=item_id).annotate(latest=Max("decisions"))
    return state.values_list("revision", "study__version", "latest").first()


@transaction.atomic
def decide(*, item: Item, value: str, note: str = "", by: User | None) -> Decision:
    """Record a decision, written as a vote, on the first question. An empty one gives the label back."""
    # Under the study's lock, so that no version is published between reading the question and deciding it.
    study = Study.objects.select_for_update(no_key=True).get(pk=item.study_id)
    asked = first_question(study)
    if asked is None or not asked.kind.gives_labels:
        raise UserError("Only a study whose first question is a choice has labels to decide.")
    if value:
        picks = asked.kind.picks(value)
        if not set(picks) <= set(asked.values):
            raise UserError("Choose one of the first question's answers.")
        value = asked.kind.vote(asked.kind.value(value))
    if len(note) > LONGEST_NOTE or "\0" in note:
        raise UserError("A note is plain text of up to {most} characters.", most=LONGEST_NOTE)
    # The item first: its lock puts two researchers' decisions in the same order here and in the history.
    Item.objects.filter(pk=item.pk).update(decision=value)
    decision = Decision.objects.create(
        item=item, study=study, question=asked.name, version=study.version, value=value, note=note.strip(), by=by
    )
    recount(study=item.study, item_ids=[item.pk])
    audit.record(by=by, action="item.decided" if value else "item.reopened", study=item.study, subject=item.ident)
    return decision


def apply_decisions(*, study: Study) -> None:
    """Keep on items only what was decided about today's first question. Recount them afterwards."""
    apply_design(study=study)
