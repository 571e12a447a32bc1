"""Comparing stored times with a clock that may have been wrong: a time in the future counts as long past.

A laptop that ran three days fast and was then corrected would otherwise wait out those days wherever it rests.
"""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

SKEW = timedelta(seconds=30)
"""How far the clocks of an installation's machines may differ."""


def is_recent(moment: datetime | None, span: timedelta) -> bool:
    """Whether `moment` is less than `span` ago."""
    return moment is not None and -SKEW <= timezone.now() - moment < span


def recent(field: str, span: timedelta) -> Q:
    """`is_recent`, for a query."""
    now = timezone.now()
    return Q(**{f"{field}__gt": now - span, f"{field}__lte": now + SKEW})


def unexpired(field: str, longest: timedelta) -> Q:
    """Rows whose time in `field` is still to come, and no further off than `longest`, the most ever given."""
    now = timezone.now()
    return Q(**{f"{field}__gt": now, f"{field}__lte": now + longest + SKEW})
