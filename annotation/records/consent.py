"""What a participant has agreed to, derived from their consents, which may come in any order."""

from collections.abc import Callable, Sequence
from typing import Literal

from annotation.design.parts import Design
from annotation.models.people import Consent, Participant
from annotation.records.delivery import designs_of

Matter = Literal["take_part", "record", "publish"]
Step = Callable[[Participant], None]
_STEPS: list[Step] = []


def on_consent_change(step: Step) -> Step:
    """Register what follows when a person's consent changes. It runs in that transaction, after they are saved."""
    _STEPS.append(step)
    return step


def standing_consents(participant: Participant) -> list[Consent]:
    """Those that no other replaces. There are several when two phones, or a phone and a sheet, each took one."""
    consents = list(participant.consents.order_by("pk"))
    return _latest(consents, consents)


def said_about(matter: Matter, consents: Sequence[Consent]) -> bool | None:
    """None if they were never asked. Clocks cannot say which of two unlinked consents is later: the stricter holds."""
    stating = [consent for consent in consents if _states(consent, matter)]
    return all(getattr(consent, matter) for consent in _latest(stating, consents)) if stating else None


def settle_consent(participant: Participant) -> None:
    """Bring the participant's three permissions in line with the consents on record."""
    consents = list(participant.consents.all())
    takes_part = bool(said_about("take_part", consents))
    settled = {
        "takes_part": takes_part,
        "may_record": takes_part and bool(said_about("record", consents)),
        "may_publish": takes_part and bool(said_about("publish", consents)),
    }
    changed = Participant.objects.filter(pk=participant.pk).exclude(**settled).update(**settled)
    for name, value in settled.items():
        setattr(participant, name, value)
    for step in _STEPS if changed else ():
        step(participant)


def allows_recordings(participant: Participant) -> bool | None:
    """Whether recordings that they have made may be kept. None while nothing on record says."""
    if participant.may_record:
        return True
    consents = list(participant.consents.all())
    if said_about("take_part", consents) is False:
        return False
    said = said_about("record", consents)
    return said if said is None else _only_agreed_again(participant, consents)


def same_terms(one: Design, other: Design) -> bool:
    """Whether agreeing to take part under one is agreeing under the other. A new translation changes nothing."""
    mine, theirs = one.consent.take_part, other.consent.take_part
    both = mine.keys() & theirs.keys()
    return bool(both) and all(mine[code] == theirs[code] for code in both)


def _states(consent: Consent, matter: Matter) -> bool:
    said = getattr(consent, matter)
    # No sheet or form asks about recording.
    return said is not None and not (matter == "record" and consent.how == "paper" and not said)


def _latest(among: Sequence[Consent], consents: Sequence[Consent]) -> list[Consent]:
    """Those of `among` that no other of them comes after, by any chain through `consents`."""
    replaces = {consent.record_id: consent.supersedes.split() for consent in consents}
    earlier: set[str] = set()
    pending = [record_id for consent in among for record_id in replaces[consent.record_id]]
    while pending:
        if (record_id := pending.pop()) not in earlier:
            earlier.add(record_id)
            pending += replaces.get(record_id, [])
    return [consent for consent in among if consent.record_id not in earlier] or list(among)


def _only_agreed_again(participant: Participant, consents: Sequence[Consent]) -> bool:
    """Release 1.0.0's phones put "no" to recording, without asking, in every consent to new terms."""
    agreed = max((consent.version for consent in consents if consent.record), default=0)
    later = [consent for consent in consents if consent.version > agreed]
    if participant.session_key or not (agreed and later) or any(consent.record is None for consent in later):
        return False
    designs = designs_of(participant.study)
    first = min(consent.version for consent in later)
    before = [consent for consent in consents if consent.version <= agreed]
    return bool(said_about("record", before)) and not same_terms(designs[agreed], designs[first])
