"""Each process is killed outright, again and again, while phones sync and an import, a ranking and an export run."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil

from benchmarks.server.installation import Installation, arguments, ranked_study, report, running, sentences, settle
from benchmarks.server.phones import Phone, audit
from tests.support.servers import wait_until

ROWS = 3000
KINDS = ("import", "rank", "export")


def kill(installation: Installation, victim: str) -> None:
    if victim == "worker" and "quick-worker" not in installation.services:
        # A laptop's server starts its worker again by itself.
        server = psutil.Process(installation.services["web"].process.pid)
        wait_until(server.children, "the worker")[0].kill()
        return
    service = installation.services["quick-worker" if victim == "worker" else victim]
    service.kill()
    time.sleep(0.3)
    service.start()


def start_jobs(study: Any, target: Any, number: int) -> dict[str, Any]:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from annotation.exchange.exporting.downloads import start_export
    from annotation.exchange.uploads import save_upload
    from annotation.jobs.queueing import start_job

    file = SimpleUploadedFile(f"{number}.txt", "\n".join(sentences(ROWS, seed=number + 1)).encode())
    starters = {
        "import": lambda: start_job(
            kind="import", study=target, params={"upload": save_upload(study=target, file=file).token}
        ),
        "rank": lambda: start_job(kind="rank", study=study),
        "export": lambda: start_export(study=study),
    }
    return {kind: starters[kind]() for kind in KINDS}


def main() -> None:
    options = arguments(__doc__, rounds=20, seed=0)
    chance, over = random.Random(options.seed), threading.Event()
    victims = ["web", "worker"] + (["redis", "postgres"] if options.database == "postgres" else [])
    with running(options.database, UTHAN_JOB_STALLED_SECONDS="5") as installation:
        from django.db import connection

        from annotation.exchange.exporting.downloads import ready_file
        from annotation.models.jobs import Job
        from annotation.studies.creating import create_study

        study, code, items = ranked_study("faults", 5000)
        phones = [Phone(installation, code) for _ in range(4)]

        def keep_answering(phone: Phone) -> None:
            while not over.wait(0.1):
                phone.send(phone.answers(random.sample(items, 5)), 5)

        started, caught = [], Counter[str]()
        with ThreadPoolExecutor(len(phones)) as pool:
            syncing = [pool.submit(keep_answering, phone) for phone in phones]
            try:
                for number, victim in enumerate(victims * options.rounds):
                    jobs = start_jobs(study, create_study(slug=f"import-{number}", template="bias-check"), number)
                    started.append(jobs)
                    aimed = Job.objects.filter(pk=jobs[KINDS[number // len(victims) % len(KINDS)]].pk)
                    wait_until(aimed.exclude(state="queued").exists, "a job to start")
                    time.sleep(chance.uniform(0, 0.2))
                    caught.update(Job.objects.filter(state="running", kind__in=KINDS).values_list("kind", flat=True))
                    kill(installation, victim)
                    own = Job.objects.filter(pk__in=[job.pk for job in jobs.values()], finished_at=None)
                    connection.close()
                    wait_until(lambda own=own: not own.exists(), "the jobs to end", 300)
            finally:
                over.set()
            for one in syncing:
                one.result()
        settle()
        files = [ready_file(Job.objects.get(pk=jobs["export"].pk)) for jobs in started]
        report(
            database=options.database,
            kills=dict.fromkeys(victims, options.rounds),
            jobs_running_at_a_kill=dict(caught),
            jobs=Job.objects.count(),
            jobs_unfinished=list(Job.objects.exclude(state="done").values_list("kind", "error")),
            imports_wrong=sum(
                (jobs["import"].study.items.count(), jobs["import"].study.items.values("origins").count())
                != (ROWS, ROWS)
                for jobs in started
            ),
            exports_wrong=sum(not file or file.read_bytes().count(b"\n") != len(items) for file in files),
            **audit(study, phones),
        )


if __name__ == "__main__":
    main()
