"""How long it takes to take out a large import, and to delete a large study.

    python -m benchmarks.taking_out [--items N]

The study is that of `benchmarks.workspace`: five sources, and three simulated answers to each item.
"""

import argparse
import os
import tempfile

import django

from benchmarks.workspace import SOURCES, build, timed


def measure(items: int) -> None:
    from annotation.exchange.importing.batches import imports_of
    from annotation.items.adding import NewItem, add_items, start_batch
    from annotation.studies.creating import find_study
    from annotation.takeout.studies import delete_study
    from annotation.takeout.taking import preview, take_out

    build("large", items)
    study, size = find_study("large"), items // SOURCES
    answered, second = imports_of(study)[:2]
    fresh, again = (start_batch(study=study, source=name) for name in ("fresh", "again"))
    add_items(batch=fresh, items=(NewItem(f"unanswered {number}") for number in range(size)))
    add_items(batch=again, items=[NewItem(text) for text in second.items.values_list("text", flat=True)])
    steps = {
        f"Preview, {size:,} answered items": lambda: preview(study=study, kind="import", number=answered.pk),
        f"Take out {size:,} unanswered": lambda: take_out(study=study, kind="import", number=fresh.pk),
        f"Take out {size:,} shared": lambda: take_out(study=study, kind="import", number=second.pk),
        f"Take out {size:,} answered": lambda: take_out(study=study, kind="import", number=answered.pk, retire=True),
        f"Delete {items:,} items, {3 * items:,} answers": lambda: delete_study(study=study, name="large", by=None),
    }
    for name, step in steps.items():
        wall, cpu = timed(step)
        print(f"{name}: {wall / 1000:.1f} s, {cpu / 1000:.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    items = parser.parse_args().items
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"UTHAN_HOME": home, "DJANGO_SETTINGS_MODULE": "fieldstudy.settings"}
        django.setup()
        from fieldstudy.operations.schema import prepare

        prepare()
        measure(items)


if __name__ == "__main__":
    main()
