"""The one way by which a gold answer leaves the server: to someone whose own answer to it has arrived (rule 7)."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.utils import translation

from annotation.answering.packs import for_phone
from annotation.models.answers import How
from annotation.models.gold import Feedback
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.records.delivery import Delivery
from annotation.records.gold import notes_on, outdated_gold
from annotation.records.kinds import named, record_kind
from annotation.records.pooling import pool_of
from annotation.records.shapes import Number, Record, parse
from annotation.studies.pass_mark import standing_of

_AT_ONCE = 3


class FeedbackRecord(Record):
    about: Number


def news_for(*, study: Study, participant: Participant) -> dict[str, Any]:
    """What goes with a pack: how the person stands with the pass mark, and feedback that they have yet to see."""
    news: dict[str, Any] = {}
    if study.pass_mark:
        standing = standing_of(study, participant)
        news["practice"] = {"gate": standing.gate.value, "tries": len(standing.tries)}
    if due := feedback_due(study=study, participant=participant):
        news["feedback"] = due
    return news


def feedback_due(*, study: Study, participant: Participant, most: int = _AT_ONCE) -> list[dict[str, Any]]:
    """Whatever is returned counts as told: from then on, a correction changes nothing in their gold score."""
    if not (study.gold_feedback and participant.takes_part):
        return []
    seen = Feedback.objects.filter(participant=participant, item=OuterRef("item"), seen=True)
    theirs = participant.answers.filter(~Exists(seen), fresh=True, first__gt="", item__gold__gt="", item__retired=False)
    # An answer from before the item was gold may be weeks old, and one of hundreds.
    theirs = theirs.exclude(how=How.GROUP).exclude(item__gold_note__after__gte=F("pk"))
    theirs = theirs.exclude(item__gold__in=outdated_gold(study))
    answers = list(theirs.select_related("item").order_by("pk")[:most])
    if not answers or not (first := pool_of(study).first):
        return []
    told = [Feedback(participant=participant, item_id=answer.item_id, answer=answer.pk) for answer in answers]
    Feedback.objects.bulk_create(told, ignore_conflicts=True)
    notes = notes_on(first, study.items.filter(pk__in=[answer.item_id for answer in answers]))
    due = []
    for answer, packed in zip(answers, for_phone(study, (answer.item for answer in answers)), strict=True):
        gold, note = answer.item.gold, notes.get(answer.item_id)
        with translation.override(participant.language or None):
            words = packed["texts"][int(gold)] if first.kind.texts else first.say(gold, participant.language)
        same, explanation = answer.first == gold, note.explanation if note else ""
        due.append({"item": packed, "value": gold, "words": words, "same": same, "explanation": explanation})
    return due


@record_kind("feedback")
def note_seen(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    Feedback.objects.filter(participant=named(participant), item=parse(FeedbackRecord, content).about).update(seen=True)
