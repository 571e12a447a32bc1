"""How long the job takes that refits and re-ranks a study, from reading its labels to switching to the new ranking.

    python -m benchmarks.refit ../shared/data/bengali/news.txt

The answers are simulated. Set DATABASE_URL to measure PostgreSQL.
"""

import os
import random
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import Any

import click
import django

from benchmarks.made_up_text import endless
from mtbias.text.files import read_texts


def timed(label: str, study: Any, kind: str, runs: int) -> None:
    from annotation.jobs.running import run_now

    walls, cpus = [], []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time()
        run_now(kind=kind, study=study)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    click.echo(f"{label}: {statistics.median(walls):.2f} s, {statistics.median(cpus):.2f} s CPU (median of {runs})")


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--items", default=100_000, show_default=True)
def main(corpus: Path, items: int) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ |= {"UTHAN_HOME": scratch, "DJANGO_SETTINGS_MODULE": "fieldstudy.settings"}
        django.setup()
        from django.core.management import call_command

        from annotation.database import in_chunks
        from annotation.items.adding import NewItem, add_items, start_batch
        from annotation.records.receiving import receive
        from annotation.studies.creating import create_study

        call_command("migrate", verbosity=0)
        study, dice = create_study(slug=f"refit-{os.getpid()}", template="bias-check"), random.Random(0)
        texts = islice(endless(read_texts(corpus)), items)
        ids = add_items(batch=start_batch(study=study, source="made up"), items=map(NewItem, texts)).item_ids
        timed(f"first ranking of {items:,} items, extracting features", study, "rank", runs=1)
        done = 0
        for labels in (items // 200, items // 10):
            for chunk in in_chunks(ids[done:labels]):
                records = [
                    {"id": str(item), "person": "p", "item": item, "version": 1}
                    | {"values": {"biased": "yes" if dice.random() < 0.2 else "no"}}
                    for item in chunk
                ]
                receive(study=study, records=records, via="file")
            done = labels
            timed(f"refit with {labels:,} labels", study, "refit", runs=3)


if __name__ == "__main__":
    main()
