"""What the ledger needs to know of field sessions. `fieldwork` puts its own answers in `FIELD`."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.models.people import Participant, Phone
from annotation.models.studies import Study


class Session(NamedTuple):
    number: int
    place: str
    date: date

    def __str__(self) -> str:
        return f"{self.number}. {self.place}"


class Sessions:
    def by_key(self, study: Study) -> dict[str, Session]:
        return {}

    def begun(self, study: Study) -> list[str]:
        """The keys of those that must keep the rates that they have."""
        return []

    def attendees(self, study: Study) -> QuerySet[Participant]:
        return study.participants.none()

    def rates_for(self, phone: Phone) -> dict[str, Any]:
        """Its session's rates as its plan holds them, noting that it was told."""
        return {}

    def removed(self, study: Study, record_ids: Collection[str]) -> set[str]:
        """Which of these examples a facilitator has taken back."""
        return set()


class _Field:
    sessions = Sessions()


FIELD = _Field()
