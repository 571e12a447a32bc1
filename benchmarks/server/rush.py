"""Many phones come back at once, each with a day's answers, while a ranking job runs."""

import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.server.installation import arguments, ranked_study, report, running, settle
from benchmarks.server.phones import Phone, audit


def main() -> None:
    options = arguments(__doc__, phones=500, answers=200, items=100_000, request=100)
    with running(options.database) as installation:
        from annotation.ranking.jobs import request_ranking

        study, code, items = ranked_study("rush", options.items)
        phones = []
        for _ in range(options.phones):
            phones.append(Phone(installation, code))
            phones[-1].connection.close()
        together = threading.Barrier(options.phones + 1)
        # Packs come from the top of a ranking, so they overlap: about three people have each item.
        top = items[: max(options.phones * options.answers // 3, options.answers)]

        def come_back(phone: Phone) -> None:
            records = phone.answers(random.sample(top, options.answers))
            together.wait()
            phone.send(records, options.request)
            phone.connection.close()

        with ThreadPoolExecutor(options.phones) as pool:
            waiting = [pool.submit(come_back, phone) for phone in phones]
            first_job = request_ranking(study=study)
            together.wait()
            started = time.perf_counter()
            for one in waiting:
                one.result()
            seconds = time.perf_counter() - started
        settle()
        times = statistics.quantiles([taken for phone in phones for taken in phone.seconds], n=100)
        jobs = study.jobs.filter(pk__gte=first_job.pk)
        report(
            database=options.database,
            seconds=seconds,
            p50=times[49],
            p99=times[98],
            rankings=jobs.filter(state="done").count(),
            jobs_failed=jobs.exclude(state="done").count(),
            **audit(study, phones),
        )


if __name__ == "__main__":
    main()
