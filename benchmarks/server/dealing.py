"""CPU for dealing a head of 25 while a crowd holds heads and reserves, and for pruning old leases."""

import os
import statistics
import time
from datetime import timedelta
from typing import Any

import psutil

from benchmarks.server.installation import arguments, ranked_study, report, running

HEAD, DEALS = 25, 30


def join(study: Any, count: int, reserve: int) -> None:
    """Newcomers take a head and a reserve each. Once nothing is free all get the same, so that is copied."""
    from django.utils import timezone

    from annotation.answering.assignment import deal
    from annotation.database import insert_rows
    from annotation.models.ranking import Lease

    last: list[list[int]] = [[], []]
    repeats = [0, 0]
    for _ in range(count):
        person = newcomer(study)
        for turn, size in enumerate((HEAD, reserve)):
            if repeats[turn] < 2 * study.labels_per_item:
                items = deal(study=study, participant=person, size=size)
                repeats[turn], last[turn] = repeats[turn] + 1 if items == last[turn] else 0, items
            else:
                rows = [(item,) for item in last[turn] if turn == 0 or item not in last[0]]
                until = timezone.now() + timedelta(hours=23)
                insert_rows(Lease, ["item_id"], rows, participant_id=person.pk, firm=turn == 0, expires_at=until)


def newcomer(study: Any) -> Any:
    name = os.urandom(8).hex()
    return study.participants.create(uid=name, code=name, takes_part=True)


def milliseconds(study: Any, size: int, database: str) -> float:
    """The median CPU of this process for a deal, and on PostgreSQL the mean of its backend's too."""
    from django.db import connection, transaction

    from annotation.answering.assignment import deal

    backend = None
    if database == "postgres":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
            backend = psutil.Process(cursor.execute("SELECT pg_backend_pid()").fetchone()[0])
    before, ours = sum(backend.cpu_times()[:2]) if backend else 0, []
    for _ in range(DEALS):
        with transaction.atomic():
            person, started = newcomer(study), time.process_time()
            assert len(deal(study=study, participant=person, size=size)) == size
            ours.append(time.process_time() - started)
            transaction.set_rollback(True)
    theirs = (sum(backend.cpu_times()[:2]) - before) / DEALS if backend else 0
    return 1000 * (statistics.median(ours) + theirs)


def measure(options: Any) -> None:
    from django.db import transaction
    from django.utils import timezone

    from annotation.models.ranking import Lease
    from annotation.ranking.leases import KEPT, prune_leases

    study, present = ranked_study("crowd", options.items)[0], 0
    for people in (30, 200, options.people):
        with transaction.atomic():
            join(study, people - present, options.reserve)
        present = people
        head, reserve = (milliseconds(study, size, options.database) for size in (HEAD, options.reserve))
        report(database=options.database, people=people, leases=Lease.objects.count(), head_ms=head, reserve_ms=reserve)
    Lease.objects.filter(pk__lte=100_000).update(expires_at=timezone.now() - KEPT - timedelta(hours=1))
    before, started = Lease.objects.count(), time.process_time()
    prune_leases()
    report(pruned=before - Lease.objects.count(), cpu_seconds=time.process_time() - started)


def main() -> None:
    options = arguments(__doc__, items=10_000, people=3000, reserve=500)
    with running(options.database):
        measure(options)


if __name__ == "__main__":
    main()
