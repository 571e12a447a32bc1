from annotation.answering.clips import drop_abandoned_pieces
from annotation.answering.notices import note_opened
from annotation.answering.roster.people import erase_names, note_beginning
from annotation.answering.voices import delete_voices
from annotation.database import in_chunks
from annotation.jobs.kinds import every
from annotation.models.media import Voice
from annotation.models.people import Participant
from annotation.records.consent import on_consent_change
from annotation.records.kinds import record_kind
from annotation.records.withdrawal import Withdrawal, on_withdrawal


@on_withdrawal
def close_codes_and_erase_readings(participant: Participant, withdrawal: Withdrawal) -> None:
    participant.invites.update(revoked=True)
    # A researcher's reading of their words is still their words.
    for item_ids in in_chunks(withdrawal.item_ids):
        delete_voices(Voice.objects.filter(item__in=item_ids))


@on_withdrawal
def forget_opened_notices(participant: Participant, withdrawal: Withdrawal) -> None:
    participant.opened_notices.clear()


on_withdrawal(erase_names)
on_consent_change(note_beginning)
record_kind("notice_opened")(note_opened)
every(24 * 3600)(drop_abandoned_pieces)
