"""Fieldwork's part of a withdrawal (rule 9)."""

from datetime import timedelta

from annotation.answering.audio import delete_on_commit
from annotation.models.media import Clip
from annotation.models.people import Participant
from annotation.records.withdrawal import Withdrawal, on_withdrawal
from fieldstudy.fieldwork.bundles.uploads import discard_idle
from fieldstudy.fieldwork.models.returns import Contribution, Note, Understanding, Viewing

# An upload that is under way is left to finish: unpacking drops what is theirs, and deletes the file.
_UNDER_WAY = timedelta(minutes=5)


@on_withdrawal
def erase_fieldwork(participant: Participant, result: Withdrawal) -> None:
    # A recording that was moved to them is still filed under whoever it was first made for.
    named = list(Contribution.objects.filter(participant=participant).values_list("clip", flat=True))
    for values in participant.answers.filter(may_move=True).exclude(supersedes="").values_list("values", flat=True):
        named += [value["clip"] for value in values.values() if isinstance(value, dict) and "clip" in value]
    same_session = {"study": participant.study, "participant__session_key": participant.session_key}
    if participant.session_key:
        clips = Clip.objects.filter(**same_session, uid__in=named)
        delete_on_commit(clips.values_list("file", flat=True))
        clips.delete()
        discard_idle(idle=_UNDER_WAY, study=participant.study)
    for model in (Contribution, Note, Understanding, Viewing):
        model.objects.filter(participant=participant).delete()
