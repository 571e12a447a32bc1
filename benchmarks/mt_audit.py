"""How often does the audit's judge read a translation's gender as its label has it?

data/mt-audit-translations.tsv holds varied translations of the audit's first segments. They are model-written and
model-labelled, by the model that went on to write the judge.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

import click

from mtbias.evaluation.audit.cases import DIRECTIONS, all_cases
from mtbias.evaluation.audit.judge import read
from mtbias.statistics.intervals import wilson

LABELS = Path(__file__).with_name("data") / "mt-audit-translations.tsv"


def judged() -> Iterator[dict[str, str]]:
    cases = {(direction, case.id): case for direction in DIRECTIONS for case in all_cases(direction)}
    with LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            case = cases[row["direction"], row["id"]]
            yield row | {"shown": read(row["translation"], case, row["direction"][-2:]).shown}


@click.command(help=__doc__)
def main() -> None:
    rows = list(judged())
    for direction in (*DIRECTIONS, ""):
        agree = [row["shown"] == row["label"] for row in rows if direction in row["direction"]]
        low, high = wilson(sum(agree), len(agree))
        print(
            f"{direction or 'all'}: {sum(agree)} of {len(agree)}, {sum(agree) / len(agree):.1%} [{low:.1%}, {high:.1%}]"
        )
    for row in rows:
        if row["shown"] != row["label"]:
            print(f"{row['id']}: labelled {row['label']}, read as {row['shown']}: {row['translation']}")


if __name__ == "__main__":
    main()
