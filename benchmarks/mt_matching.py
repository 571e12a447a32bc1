"""How many of the official rule's false alarms does each matching drop, and how many real errors does it keep?

data/mt-alarms.tsv lists alarms of the official rule by file and line, each model-labelled as an error or a false
alarm. `aligned` was developed on the odd lines, and fixed before the even ones were labelled.
"""

import csv
from collections import Counter
from functools import cache
from pathlib import Path

import click

from mtbias.evaluation.geneval import read_geneval
from mtbias.evaluation.matching import MATCHINGS
from mtbias.statistics.intervals import wilson
from mtbias.text.files import read_lines

LABELS = Path(__file__).with_name("data") / "mt-alarms.tsv"
DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "mt"


@cache
def translated(data: Path, file: str) -> list[tuple[str, str, str]]:
    """Each line of a file such as google.counterfactual-feminine-test.de, with its two references."""
    subset, *rest = file.split(".")[1].split("-")
    segments = read_geneval(data / "geneval", language=file[-2:], subset=subset).segments
    wanted = [segment for segment in segments if subset == "contextual" or segment.gender in rest]
    lines = read_lines(data / "output" / file)
    return [(line, segment.reference, segment.contrastive) for line, segment in zip(lines, wanted, strict=True)]


def count_alarms(data: Path, matching: str, sample: str, language: str = "") -> Counter[tuple[str, bool]]:
    """By label, and by whether the matching raises the alarm too."""
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["sample"] == sample]
    judge = MATCHINGS[matching].judge
    return Counter(
        (row["label"], bool(judge(*translated(data, row["file"])[int(row["line"]) - 1]).wrong))
        for row in rows
        if row["file"].endswith(language)
    )


def share(count: int, others: int) -> str:
    low, high = wilson(count, count + others)
    return f"{count} of {count + others}, {count / (count + others):.0%} [{100 * low:.0f}, {100 * high:.0f}]"


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), default=DATA)
def main(data: Path) -> None:
    cases = [(matching, sample, "") for sample in ("development", "held-out") for matching in ("unicode", "aligned")]
    cases += [("aligned", "held-out", language) for language in ("es", "fr", "de", "hi", "ar")]
    print("| Matching | Sample | Real errors kept | False alarms dropped |\n|---|---|---|---|")
    for matching, sample, language in cases:
        found = count_alarms(data, matching, sample, language)
        kept = share(found["error", True], found["error", False])
        dropped = share(found["false-alarm", False], found["false-alarm", True])
        print(f"| {matching} | {sample}{language and ', '}{language} | {kept} | {dropped} |")


if __name__ == "__main__":
    main()
