"""Leaving an annotator's answers out of labels and figures. Only a person does it, and it can be undone."""

from django.db import transaction

from annotation import audit
from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.jobs import Job
from annotation.models.people import Participant
from annotation.records.counting import recount

MOST_ON_THE_SPOT = 1000


@transaction.atomic
def set_left_out(*, participant: Participant, left_out: bool, reason: str = "", by: User | None) -> Job | None:
    """No answer is touched. Returns the job that counts their items again, if there are too many to do at once."""
    study = participant.study
    if not Participant.objects.filter(pk=participant.pk, excluded=not left_out).update(excluded=left_out):
        return None
    action = "participant.left_out" if left_out else "participant.brought_back"
    audit.record(by=by, action=action, study=study, subject=participant.code, reason=reason)
    items = list(participant.answers.values_list("item", flat=True)[: MOST_ON_THE_SPOT + 1])
    if len(items) > MOST_ON_THE_SPOT:
        return start_job(kind="recount", study=study, params={"participant": participant.pk}, by=by)
    recount(study=study, item_ids=items)
    return None
