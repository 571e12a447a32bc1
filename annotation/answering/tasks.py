from annotation.answering.clips import drop_abandoned_pieces
from annotation.answering.voices import delete_voices
from annotation.database import in_chunks
from annotation.jobs.kinds import every
from annotation.models.media import Voice
from annotation.models.people import Participant
from annotation.records.withdrawal import Withdrawal, on_withdrawal


@on_withdrawal
def close_codes_and_erase_readings(participant: Participant, withdrawal: Withdrawal) -> None:
    participant.invites.update(revoked=True)
    # A researcher's reading of their words is still their words.
    for item_ids in in_chunks(withdrawal.item_ids):
        delete_voices(Voice.objects.filter(item__in=item_ids))


every(24 * 3600)(drop_abandoned_pieces)
