"""Who worked when, and who has gone quiet.

Work counts on the day that it reached the server, in the server's time zone: a phone's clock is never trusted.
"""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, Q, Subquery
from django.utils import timezone

from annotation.clock import is_recent
from annotation.models.answers import Answer, Outcome
from annotation.models.people import Kind
from annotation.models.studies import Status, Study
from annotation.studies.pass_mark import waiting_in

QUIET_DAYS = 3
SPANS = {"day": 1, "week": 7}
PERIODS = 7


class Period(NamedTuple):
    first: date
    last: date


def periods(by: str, *, back: int = 0) -> list[Period]:
    """The last few days, or weeks from Monday, the oldest first. `back` goes so many pages earlier."""
    today, days = timezone.localdate(), SPANS[by]
    latest = today - timedelta(days=today.weekday() % days + back * PERIODS * days)
    firsts = (latest - timedelta(days=days * before) for before in reversed(range(PERIODS)))
    return [Period(first, first + timedelta(days=days - 1)) for first in firsts]


def _arrived_in(first: date, last: date) -> Q:
    start, end = (timezone.make_aware(datetime.combine(day, time())) for day in (first, last + timedelta(days=1)))
    return Q(received_at__gte=start, received_at__lt=end)


def work_in(study: Study, spans: Sequence[Period]) -> dict[int, list[int]]:
    """Each person's answers that stand, in each period. Skips and what was taken back are not work done."""
    answers = study.answers.filter(_arrived_in(spans[0].first, spans[-1].last), current=True, status=Outcome.ANSWERED)
    counts = {f"in_{at}": Count("pk", filter=_arrived_in(*span)) for at, span in enumerate(spans)}
    return {person: work for person, *work in answers.values_list("participant").annotate(**counts)}


def people_of(study: Study) -> list[dict[str, Any]]:
    """Everyone who has not withdrawn, with when they were last heard from."""
    latest = Answer.objects.filter(participant=OuterRef("pk")).order_by("-pk").values("received_at")[:1]
    people = study.participants.filter(withdrawn_at=None).annotate(answered_at=Subquery(latest))
    rows = people.values("pk", "code", "kind", "excluded", "takes_part", "joined_at", "synced_at", "answered_at")
    waiting = waiting_in(study)
    return [
        dict(row, begun=row["kind"] != Kind.LISTED, quiet=row["pk"] not in waiting and _is_quiet(study, dict(row)))
        for row in rows
    ]


def _is_quiet(study: Study, person: dict[str, Any]) -> bool:
    """Only of someone who works on their own phone, and could be working."""
    expected = study.status == Status.OPEN and person["kind"] == Kind.PHONE and person["takes_part"]
    heard = person["answered_at"] or person["joined_at"]
    return bool(expected) and not person["excluded"] and not is_recent(heard, timedelta(days=QUIET_DAYS))
