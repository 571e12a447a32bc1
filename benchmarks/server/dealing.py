"""CPU for dealing a head of 25 while a crowd holds heads and reserves, and for pruning old leases."""

import os
import statistics
import time
from datetime import timedelta
from typing import Any

import psutil

from benchmarks.server.installation import arguments, ranked_study, report, running

HEAD, DEALS = 25, 30


def join(study: Any, numbers: range, reserve: int) -> None:
    """Give newcomers the leases that dealing would: each item to three in turn, and the best once none is free."""
    from django.utils import timezone

    from annotation.database import insert_rows
    from annotation.models.ranking import Lease
    from annotation.ranking.standings import current_standings

    ranked = current_standings(study).item_ids.tolist()
    drawn = list(study.items.order_by("draw").values_list("pk", flat=True))
    until = timezone.now() + timedelta(hours=23)

    def pack(number: int, size: int) -> set[int]:
        turn, random = number // study.labels_per_item, size // study.random_every
        turn *= (turn + 1) * size <= len(ranked)
        return {*ranked[turn * (size - random) :][: size - random], *drawn[turn * random :][:random]}

    for number in numbers:
        person, head = newcomer(study), pack(number, HEAD)
        for items, firm in ((head, True), (pack(number, reserve) - head, False)):
            rows = [(item,) for item in sorted(items)]
            insert_rows(Lease, ["item_id"], rows, participant_id=person.pk, firm=firm, expires_at=until)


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

    from annotation.database import bulk_writing
    from annotation.models.ranking import Lease
    from annotation.ranking.leases import KEPT, prune_leases

    study, present = ranked_study("crowd", options.items)[0], 0
    for people in (30, 200, options.people):
        with bulk_writing(), transaction.atomic():
            join(study, range(present, people), options.reserve)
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
