"""Contrastive scores made by another toolkit, and ours written for one."""

import math
import re
from pathlib import Path

from mtbias.atomic import replacing
from mtbias.errors import UserError
from mtbias.evaluation.contrastive import Preferences
from mtbias.evaluation.lines import file_name, read_filled
from mtbias.evaluation.segments import TestSet
from mtbias.models.translation_scoring import Score
from mtbias.text.files import open_table, parse_number

COLUMNS = ("reference", "contrastive", "reference_tokens", "contrastive_tokens")


def read_scores(path: Path, test_set: TestSet, *, name: str | None = None, costs: bool = False) -> Preferences:
    """A table with COLUMNS, the last two optional; the same without a header; or one score a line, right then wrong."""
    test_set.require_references()
    name, count = name or file_name(path), len(test_set.segments)
    rows = [(line, _numbers(name, line, cells)) for line, cells in _rows(path)]
    if all(len(numbers) == 1 for _, numbers in rows):
        if len(rows) != 2 * count:
            raise UserError(
                "{name} has {n:,} score(s), but {m:,} segments need two each.", name=name, n=len(rows), m=count
            )
        rows = [(line, right + wrong) for (line, right), (_, wrong) in zip(rows[::2], rows[1::2], strict=True)]
    if len(rows) != count:
        raise UserError(
            "{name} has {n:,} row(s) of scores but the set has {m:,} segment(s).", name=name, n=len(rows), m=count
        )
    sign = -1 if costs else 1
    scores = []
    for line, numbers in rows:
        if len(numbers) not in (2, 4) or any(tokens < 1 or tokens % 1 for tokens in numbers[2:]):
            raise UserError(
                "{name}, line {line:,}: give two scores, and after them two counts of tokens or none.",
                name=name,
                line=line,
            )
        right, wrong, right_tokens, wrong_tokens = (*numbers, 0, 0)[:4]
        scores.append([Score(sign * right, int(right_tokens)), Score(sign * wrong, int(wrong_tokens))])
    return Preferences(test_set, name, scores, f"scores:{name}|costs:{'yes' if costs else 'no'}")


def write_scores(preferences: Preferences, path: Path) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        print(*COLUMNS, sep="\t", file=file)
        for right, wrong in preferences.scores:
            print(right.total, wrong.total, right.tokens, wrong.tokens, sep="\t", file=file)


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    if path.suffix.lower() not in (".xlsx", ".parquet"):
        lines = read_filled(path)
        if not any("reference" in line.lower() for line in lines[:10]):
            # Where cells are parted by tabs or semicolons, a comma is a decimal one.
            parting = re.compile(r"[\s;]+" if re.search(r"[\t;]", lines[0]) else r"[\s,]+")
            return [(line, parting.split(text.strip())) for line, text in enumerate(lines, 1)]
    table = open_table(path, expect=COLUMNS[:2])
    places = [table.column(column) for column in COLUMNS[:2]]
    if table.find(COLUMNS[2]) is not None:
        places += [table.column(column) for column in COLUMNS[2:]]
    return [(row.number, [row.text(place) for place in places]) for row in table.sound_rows()]


def _numbers(name: str, line: int, cells: list[str]) -> list[float]:
    numbers = []
    for cell in cells:
        number = -math.inf if cell.lower() == "-inf" else parse_number(cell)
        if number is None:
            raise UserError('{name}, line {line:,}: "{value}" is not a number.', name=name, line=line, value=cell[:30])
        numbers.append(number)
    return numbers
