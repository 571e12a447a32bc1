"""What a phone and the server tell each other of one person, when each knows things that the other does not."""

from collections.abc import Collection
from typing import Any

from annotation.database import in_chunks
from annotation.models.people import Participant
from annotation.ranking.limits import limits_of
from annotation.records.consent import said_about, standing_consents


def resumed(participant: Participant) -> dict[str, Any]:
    """What a phone needs in order to carry on as someone who joined elsewhere. None of their answers is in it."""
    known: dict[str, Any] = {"uid": participant.uid, "language": participant.language, "consent": _consent(participant)}
    if participant.background_asked:
        known["background_asked"] = True
    return known if (without := limits_of(participant)) is None else known | {"without": without}


def done_elsewhere(*, participant: Participant, since: int) -> dict[str, Any] | None:
    """For someone with several phones: their consent, and the items that they did after the answer numbered `since`."""
    if participant.phones.count() < 2:
        return None
    answered = dict(participant.answers.filter(pk__gt=since, fresh=True).values_list("pk", "item"))
    return resumed(participant) | {"done": list(answered.values()), "since": max(answered, default=since)}


def note_unrecorded(*, participant: Participant, item_ids: Collection[int]) -> None:
    """The phone says that they have done these, so they are not dealt again though no answer is here."""
    lacking = set(item_ids)
    for chunk in in_chunks(list(lacking)):
        lacking -= set(participant.answers.filter(item__in=chunk, current=True).values_list("item", flat=True))
    if lacking - set(participant.unrecorded):
        participant.unrecorded = sorted(lacking.union(participant.unrecorded))
        participant.save(update_fields=["unrecorded"])


def _consent(participant: Participant) -> dict[str, Any] | None:
    consents = list(participant.consents.all())
    if not consents:
        return None
    said = {"record": said_about("record", consents), "publish": said_about("publish", consents)}
    return {
        # All that stand, so that the phone's next consent comes after each of them.
        "id": " ".join(consent.record_id for consent in standing_consents(participant)),
        "version": max(consent.version for consent in consents),
        "take_part": participant.takes_part,
    } | {matter: given for matter, given in said.items() if given is not None}
