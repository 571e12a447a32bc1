"""What the scheduler's timers cost at rest, with one open study and then with many closed ones beside it."""

import time

from benchmarks.server.installation import arguments, ranked_study, report, running
from fieldstudy.operations.processes import REST_SECONDS


def main() -> None:
    options = arguments(__doc__, closed=199, rest=30)
    with running(options.database) as installation:
        from datetime import timedelta

        from django.db import connection
        from django.db.models import F
        from django.test.utils import CaptureQueriesContext

        from annotation.jobs.kinds import TIMERS
        from annotation.models.jobs import Job
        from annotation.models.studies import Status, Study

        def measure() -> None:
            Job.objects.update(finished_at=F("finished_at") - timedelta(hours=1))  # As if they were closed long ago.
            time.sleep(REST_SECONDS + 20)  # Until a worker that has had jobs has been replaced.
            before = installation.cpu_seconds()
            time.sleep(options.rest)
            share = (installation.cpu_seconds() - before) / options.rest
            with CaptureQueriesContext(connection) as queries:
                for timer in [timer for timer, seconds in TIMERS.items() if seconds <= 2]:
                    timer()
            report(studies=Study.objects.count(), cpu_share=share, queries_a_tick=len(queries))

        ranked_study("open", 20)
        measure()
        for number in range(options.closed):
            study, _, _ = ranked_study(f"closed-{number}", 20)
            Study.objects.filter(pk=study.pk).update(status=Status.CLOSED)
        measure()


if __name__ == "__main__":
    main()
