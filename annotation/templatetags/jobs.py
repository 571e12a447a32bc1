"""What a page needs to show a job."""

import math
from datetime import timedelta

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.jobs.kinds import KINDS
from annotation.jobs.workers import served_queues
from annotation.models.jobs import Job, State

register = template.Library()


@register.filter
def roughly(span: timedelta) -> str:
    minutes = math.ceil(span.total_seconds() / 60)
    if minutes <= 1:
        return _("under a minute")
    if minutes < 100:
        return _("about %(minutes)d minutes") % {"minutes": minutes}
    hours = round(minutes / 60)
    return ngettext("about %(hours)d hour", "about %(hours)d hours", hours) % {"hours": hours}


@register.simple_tag
def lacks_worker(job: Job, queues: set[str] | str) -> bool:
    """`queues` are those being served, if the page has looked already."""
    if job.state not in (State.QUEUED, State.WAITING) or job.kind not in KINDS:
        return False
    return KINDS[job.kind].queue not in (queues if isinstance(queues, set) else served_queues())
