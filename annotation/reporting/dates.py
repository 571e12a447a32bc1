"""The dates of field sessions, which fieldwork tells the report."""

from collections.abc import Callable
from datetime import date

from annotation.models.studies import Study

Dates = Callable[[Study], dict[str, date]]
_FINDERS: list[Dates] = []


def session_dates(dates: Dates) -> Dates:
    """Register how to find the date of each of a study's field sessions, by its key."""
    _FINDERS.append(dates)
    return dates


def dates_of(study: Study) -> dict[str, date]:
    return {key: day for find in _FINDERS for key, day in find(study).items()}
