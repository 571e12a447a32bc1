"""Consent to publishing, as a sheet reports it. A "no" always holds; a "yes" over a "no" waits for a researcher."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from annotation.database import in_chunks
from annotation.exchange.sheets.ledger import Ledger, Record
from annotation.exchange.sheets.lookup import People, short_hash
from annotation.exchange.sheets.outcome import some
from annotation.models.people import Consent, Participant
from annotation.models.studies import Study
from annotation.records.consent import said_about
from annotation.records.receiving import hold, receive
from mtbias.messages import Message

NOW_AGREES = Message("A sheet says that they agree to publishing, but they had said no. Accept it only if they asked.")
_MOST_REPLACED = 30  # As many ids as the field holds.


def paper_consent(
    record_id: str, *, uid: str, version: int, publish: bool | None, earlier: Sequence[Consent]
) -> Record:
    """A consent that was given away from any phone. A yes replaces the refusals among their `earlier` ones."""
    record = {"id": record_id, "kind": "consent", "person": uid, "version": version, "take_part": True, "how": "paper"}
    refusals = [one.record_id for one in earlier if publish and (one.publish is False or not one.take_part)]
    return record | {"publish": publish, "supersedes": " ".join(refusals[-_MOST_REPLACED:]) or None}


def standing_releases(person: Participant) -> set[str]:
    """Those that their "no" would recall."""
    return {release.known_in(person.study) for release in person.releases.filter(recalled_at=None)}


class Said(NamedTuple):
    row: int
    version: int
    publish: bool | None
    """None if they were asked only about taking part."""


@dataclass
class Settled:
    recorded: int = 0
    refusing: list[str] = field(default_factory=list)
    """The codes of those who had agreed to publishing."""
    releases: set[str] = field(default_factory=set)
    """That hold something of theirs."""
    held: dict[int, str] = field(default_factory=dict)
    """Codes by row."""

    @property
    def warnings(self) -> list[str]:
        said: list[str] = []
        if self.refusing:
            said.append(Message("No longer agree to publishing: {names}.", names=some(self.refusing)))
        if self.releases:
            said.append(Message("That recalls these releases: {names}.", names=some(self.releases)))
        if self.held:
            names = some(self.held.values())
            said.append(Message("Stay out of releases until a researcher accepts their yes: {names}.", names=names))
        return said


class Consents:
    def __init__(self, study: Study, people: People, ledger: Ledger) -> None:
        self._study, self._people, self._ledger = study, people, ledger
        self._said: dict[str, Said] = {}

    def note(self, uid: str, said: Said) -> None:
        """Of one person's rows, the stricter holds."""
        earlier = self._said.get(uid)
        if earlier is None or earlier.publish is None or (earlier.publish and said.publish is False):
            self._said[uid] = said

    def settle(self, *, via: str, dry_run: bool) -> Settled:
        settled = Settled()
        for uids in in_chunks(list(self._said), 200):
            known = {one.uid: one for one in self._study.participants.filter(uid__in=uids).prefetch_related("consents")}
            taken: dict[str, list[Record]] = {}
            waiting: list[Record] = []
            for uid in uids:
                record, waits = self._record(uid, known.get(uid), settled)
                if record and waits:
                    waiting.append(record)
                elif record:
                    taken.setdefault(self._people.sessions.get(uid, ""), []).append(record)
            if dry_run:
                continue
            self._ledger.brings([*waiting, *(record for records in taken.values() for record in records)])
            if waiting:
                hold(study=self._study, records=waiting, reason=NOW_AGREES, via=via)
            for key, records in taken.items():
                new = [one for record in records for one in self._people.enrolment(record["person"])]
                receive(study=self._study, records=new + records, via=via, session_key=key)
        return settled

    def _record(self, uid: str, person: Participant | None, settled: Settled) -> tuple[Record | None, bool]:
        """The consent to add, if the sheet says anything new, and whether it waits."""
        said, earlier = self._said[uid], sorted(person.consents.all(), key=lambda one: one.pk) if person else []
        agreed = False if said_about("take_part", earlier) is False else said_about("publish", earlier)
        if person and (person.withdrawn_at or (earlier and said.publish in (None, agreed))):
            self._ledger.repeats([consent.record_id for consent in earlier])
            return None, False
        record_id = f"consent-{short_hash(uid, said.publish, sorted(consent.record_id for consent in earlier))}"
        record = paper_consent(record_id, uid=uid, version=said.version, publish=said.publish, earlier=earlier)
        if person and agreed is False:
            settled.held[said.row] = person.code
            return record, True
        settled.recorded += 1
        if person and agreed:
            settled.refusing.append(person.code)
            settled.releases |= standing_releases(person)
        return record, False
