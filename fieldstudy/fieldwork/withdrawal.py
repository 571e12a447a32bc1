"""Fieldwork's part of a withdrawal (rule 9)."""

from datetime import timedelta

from annotation.models.people import Participant
from annotation.records.withdrawal import Withdrawal, on_withdrawal
from fieldstudy.fieldwork.bundles.uploads import discard_idle
from fieldstudy.fieldwork.models.returns import Contribution, Note, Understanding, Viewing

# An upload that is under way is left to finish: unpacking drops what is theirs, and deletes the file.
_UNDER_WAY = timedelta(minutes=5)


@on_withdrawal
def erase_fieldwork(participant: Participant, result: Withdrawal) -> None:
    if participant.session_key:
        discard_idle(idle=_UNDER_WAY, study=participant.study)
    for model in (Contribution, Note, Understanding, Viewing):
        model.objects.filter(participant=participant).delete()
