"""Erasing what the pass mark and gold keep about a person or an item."""

from annotation.items.redacting import Redaction, on_redaction
from annotation.models.gold import Feedback, GoldNote, Trial
from annotation.models.people import Participant
from annotation.records.withdrawal import Withdrawal, on_withdrawal


@on_withdrawal
def erase_tries_and_feedback(participant: Participant, result: Withdrawal) -> None:
    Trial.objects.filter(participant=participant).delete()
    Feedback.objects.filter(participant=participant).delete()


@on_redaction
def redact_explanations(redaction: Redaction) -> None:
    redaction.rewrite(GoldNote.objects.filter(item__in=redaction.item_ids), "explanation")
