"""Making items gold, by hand or from a settled dispute."""

from collections.abc import Sequence

from django.db import transaction

from annotation import audit
from annotation.database import in_chunks
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.quality.votes import locked_vote
from annotation.records.gold import store_gold
from annotation.records.news import items_changed
from mtbias.errors import UserError

_LONGEST_GOLD = 200


@transaction.atomic
def make_gold(
    *, study: Study, item_ids: Sequence[int], value: str, explanation: str | None = None, by: User | None
) -> int:
    """Returns how many items changed. `value` is a vote on the first question, and an empty one removes the gold."""
    vote = locked_vote(study_id=study.pk, value=value, note=explanation or "")
    if len(vote.value) > _LONGEST_GOLD:
        raise UserError("A gold answer cannot have that many options.")
    explanation = explanation and explanation.strip()
    count = sum(
        store_gold(first=vote.asked, items=study.items.filter(pk__in=chunk), vote=vote.value, explanation=explanation)
        for chunk in in_chunks(item_ids)
    )
    if count:
        items_changed(study)
        audit.record(by=by, action="items.gold_set", study=study, items=count)
    return count
