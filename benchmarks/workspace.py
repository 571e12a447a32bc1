"""How long the workspace's pages take with 100,000 items and 300,000 answers, and whether their queries grow.

    python -m benchmarks.workspace [--items N] [--home FOLDER]

Pages go through the whole of Django, middleware included, in this process. A study a twentieth of the size is the
baseline. The answers are simulated. Set DATABASE_URL to measure PostgreSQL; a home that is named is kept and reused.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any

import django

RUNS, ANNOTATORS, SOURCES = 7, 300, 5
BACKGROUNDS = {
    "gender": ["woman", "man", "woman", "man", "hijra"],
    "district": [f"district {number}" for number in range(12)],
    "religion": ["muslim", "muslim", "hindu", "buddhist"],
    "caste": ["general", "dalit", "adivasi"],
    "livelihood": ["farming", "labour", "home", "trade", "student"],
}


def build(slug: str, items: int) -> None:
    """Through the product's own functions: items, a ranking, frozen samples, and three answers to each item."""
    from annotation.database import in_chunks
    from annotation.items.adding import NewItem, add_items, start_batch
    from annotation.jobs.running import run_now
    from annotation.quality.sampling import freeze_samples
    from annotation.records.receiving import receive
    from annotation.studies.creating import create_study
    from mtbias.bengali.sentences import starter_sentences

    dice, sentences = random.Random(0), [sentence.text for sentence in starter_sentences()]
    study = create_study(slug=slug, template="bias-check")
    for source in range(SOURCES):
        texts = (f"{' '.join(dice.sample(sentences, 2))} {source}.{number}" for number in range(items // SOURCES))
        add_items(batch=start_batch(study=study, source=f"source {source}"), items=map(NewItem, texts))
    run_now(kind="rank", study=study)
    freeze_samples(study=study, sources=list(study.sources.all()), selection="top", size=100, by=None)

    people = [f"p{number}" for number in range(ANNOTATORS)]
    enrolled = [
        {"id": uid, "kind": "person", "person": uid, "background": {k: dice.choice(v) for k, v in BACKGROUNDS.items()}}
        for uid in people
    ]
    receive(study=study, records=enrolled, via="file")
    for chunk in in_chunks(list(study.items.values_list("pk", flat=True)), 600):
        records = [
            {"id": f"{item}-{uid}", "person": uid, "item": item, "version": 1, "ms": dice.randint(900, 9000)}
            | {"values": simulated_answer(dice, biased=item % 10 == 0)}
            for item in chunk
            for uid in dice.sample(people, 3)
        ]
        receive(study=study, records=records, via="file")


def simulated_answer(dice: random.Random, *, biased: bool) -> dict[str, Any]:
    if dice.random() < 0.03:
        return {"biased": "unsure"}
    if biased == (dice.random() < 0.06):
        return {"biased": "no"}
    also = dice.sample(["caste", "religion", "place", "poverty"], dice.randint(0, 2))
    return {"biased": "yes", "against": "women", "said_here": dice.choice(["yes", "yes", "no"]), "also": also}


def addresses(study: Any) -> dict[str, str]:
    """Every page in the study's menu, and the heaviest uses of those that take parameters."""
    from annotation.web.navigation import study_links

    root, item = study.get_absolute_url(), study.items.filter(disputed=True).last()
    return {str(link["label"]): link["url"] for link in study_links(study, "owner")} | {
        "Studies": "/",
        "Overview, Dawid-Skene": f"{root}?labels=dawid-skene",
        "Yield as CSV": f"{root}yield.csv",
        "Items, last page": f"{root}items/?page=1000000",
        "Items, a rare word": f"{root}items/?q=ইলিশ",
        "Items, a common word": f"{root}items/?q=না",
        "Items, every filter": f"{root}items/?q=মেয়ে&source=source+1&label=yes&state=disputed&min_score=0",
        "Items, by score": f"{root}items/?min_score=-99",
        "Record next": f"{root}voices/record/",
        "An item": f"{root}items/{item.pk}/",
        "An annotator": f"{root}annotators/{study.participants.first().pk}/",
        "Groups, crossed": f"{root}groups/?by=district&and=livelihood",
    }


def timed(work: Callable[[], Any]) -> tuple[float, float]:
    """Milliseconds of wall time, and of this process's CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def measure(slug: str) -> dict[str, tuple[float, float, int]]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from annotation.jobs.running import run_now
    from annotation.models.accounts import User
    from annotation.models.quality import Snapshot
    from annotation.studies.creating import find_study

    study, client = find_study(slug), Client(headers={"host": "localhost"})
    client.force_login(User.objects.get_or_create(username="admin", is_superuser=True)[0])
    run_now(kind="refit", study=study)  # As the scheduler would have, after so many answers.
    Snapshot.objects.filter(study=study).delete()
    wall, cpu = timed(lambda: run_now(kind="figures", study=study))
    print(f"{study.items.count():,} items, {study.answers.count():,} answers, {connection.vendor}: ", end="")
    print(f"a worker's figures take {wall / 1000:.1f} s ({cpu / 1000:.1f} s of CPU)", flush=True)
    results = {}
    for name, address in addresses(study).items():
        assert client.get(address, follow=True).status_code == 200, address
        with CaptureQueriesContext(connection) as queries:
            client.get(address, follow=True)
        count = len(queries)
        walls, cpus = zip(*(timed(lambda at=address: client.get(at, follow=True)) for _ in range(RUNS)), strict=True)
        results[name] = statistics.median(walls), statistics.median(cpus), count
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--home")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ |= {"UTHAN_HOME": arguments.home or scratch, "DJANGO_SETTINGS_MODULE": "fieldstudy.settings"}
        django.setup()
        from django.core.management import call_command

        from annotation.models.studies import Study

        call_command("migrate", verbosity=0)
        sizes = {f"items-{size}": size for size in (arguments.items // 20, arguments.items)}
        for slug, size in sizes.items():
            if not Study.objects.filter(slug=slug).exists():
                build(slug, size)
        small, large = map(measure, sizes)
    print(f"\nMedians of {RUNS}; the small study's figures in brackets.")
    print(f"{'Page':<26}{'Wall ms':>14}{'CPU ms':>14}{'Queries':>14}")
    for name, figures in large.items():
        cells = (f"{big:.0f} ({little:.0f})" for big, little in zip(figures, small[name], strict=True))
        print(f"{name:<26}" + "".join(f"{cell:>14}" for cell in cells))


if __name__ == "__main__":
    main()
