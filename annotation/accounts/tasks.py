import time

from django.core.management import call_command

from annotation.jobs.kinds import every
from annotation.models.accounts import Throttle
from annotation.web.once import forget_old_replies


@every(3600)
def clear_expired() -> None:
    Throttle.objects.filter(clear_at__lt=time.time()).delete()
    call_command("clearsessions", skip_checks=True)
    forget_old_replies()
