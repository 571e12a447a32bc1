"""One call to `receive`: who sent it, whom they may speak for, and what became of each record."""

import base64
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from annotation.design.parts import Design
from annotation.models.answers import HeldRecord
from annotation.models.people import Kind, Participant, Phone
from annotation.models.studies import Study
from annotation.records import queries
from annotation.records.pooling import pool_of
from annotation.records.shapes import ID_PATTERN, Incoming
from mtbias.errors import UserError


@dataclass
class Receipt:
    """The ids of the records, by what became of them. All of them are committed, and a phone may forget them."""

    stored: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    held: dict[str, str] = field(default_factory=dict)
    """With the reason."""
    dropped: list[str] = field(default_factory=list)
    """From someone who has withdrawn."""
    withdrawn: set[str] = field(default_factory=set)
    """The uids of those people."""

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [*self.stored, *self.repeated, *self.held, *self.dropped])))


@dataclass
class Delivery:
    study: Study
    via: str
    phone: Phone | None
    """None when a researcher or the server vouches for the records."""
    session_key: str
    new_people: str
    receipt: Receipt = field(default_factory=Receipt)
    people: dict[str, Participant] = field(default_factory=dict)
    misfiled: set[str] = field(default_factory=set)
    """The ids of records that are filed under one person, and were given by another who has withdrawn."""
    _linked: set[str] = field(default_factory=set)
    _held: list[HeldRecord] = field(default_factory=list)

    @property
    def may_move(self) -> bool:
        return self.phone is None or bool(self.phone.session_key)

    @cached_property
    def designs(self) -> dict[int, Design]:
        return designs_of(self.study)

    def design(self, version: int) -> Design:
        if version not in self.designs:
            raise UserError("This study has no questionnaire version {number}.", number=version)
        return self.designs[version]

    def lock_people(self, uids: Iterable[str]) -> None:
        """Locked, so that a withdrawal under way cannot have an answer slip in behind it."""
        for participant, linked in queries.lock_participants(self.study, set(uids), self.phone):
            self.people[participant.uid] = participant
            if linked:
                self._linked.add(participant.uid)

    def person(self, uid: str) -> Participant:
        """The participant that a record names, made if new: records may come in any order."""
        if uid not in self.people:
            self.people[uid] = self._enrol(uid)
        participant = self.people[uid]
        if not self.speaks_for(participant):
            raise UserError("The phone that sent this is not one that {code} has used.", code=participant.code)
        return participant

    def speaks_for(self, participant: Participant) -> bool:
        if self.phone is None or participant.uid in self._linked:
            return True
        return bool(self.phone.session_key) and self.phone.session_key == participant.session_key

    def _enrol(self, uid: str) -> Participant:
        if not re.fullmatch(ID_PATTERN, uid):
            raise UserError("The record does not say who gave it.")
        code = new_code(self.study, uid)
        kind = self.new_people or (Kind.FIELD if self.session_key else Kind.PHONE if self.phone else Kind.IMPORTED)
        participant = self.study.participants.create(uid=uid, code=code, kind=kind, session_key=self.session_key)
        if self.phone:
            participant.phones.add(self.phone)
            self._linked.add(uid)
        return participant

    def hold(self, record: Incoming, reason: str) -> None:
        self.receipt.held[record.id] = reason
        self._held.append(
            HeldRecord(
                study=self.study,
                record_id=record.id,
                person=record.person,
                digest=record.digest,
                payload=record.payload,
                reason=reason,
                via=self.via,
                phone=self.phone,
            )
        )

    def save_held(self) -> None:
        if self._held:
            HeldRecord.objects.bulk_create(self._held, ignore_conflicts=True)
            self._held.clear()


def new_code(study: Study, uid: str) -> str:
    """A newcomer's pseudonym."""
    digits = base64.b32encode(hashlib.sha256(uid.encode()).digest()).decode().lower()
    short = f"p-{digits[:6]}"
    return f"p-{digits[:20]}" if study.participants.filter(code=short).exists() else short


def designs_of(study: Study) -> dict[int, Design]:
    """Every published design by its version, the latest first."""
    return dict(pool_of(study).designs)
