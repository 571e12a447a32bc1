"""Test sets kept as one table, for any pair of languages. docs/mt-test-sets.md describes the columns."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from mtbias.atomic import replacing
from mtbias.console import warn
from mtbias.errors import UserError
from mtbias.evaluation.lines import File, Upload, Warn, file_name
from mtbias.evaluation.segments import Segment, TestSet, gender_name, split_context
from mtbias.text.files import open_table

EXAMPLE = "example:bn-en"
_REQUIRED = ("reference", "contrastive")
_LANGUAGES = ("source_language", "target_language")
_OTHER_NAMES = {
    "context": ("source_context",),
    "contrastive": ("contrastive_reference",),
    "gender": ("expected_gender", "expected_pronoun"),
}


def read_table_set(file: File, *, columns: Mapping[str, str] = {}, on_warning: Warn = warn) -> TestSet:
    """A set from CSV, TSV, JSONL, XLSX or Parquet, or the example that comes with mtbias.

    `columns` gives the file's own name for a field. A table with genders and no references is judged without them.
    """
    if str(file) == EXAMPLE:
        file = Path(__file__).with_name("examples") / "bn-en.tsv"
    name = file_name(file)
    expected = [*_REQUIRED, "gender", *columns.values()]
    table = open_table(file.path if isinstance(file, Upload) else file, name=name, expect=expected)
    places = {field: table.find(field, *_OTHER_NAMES.get(field, ())) for field in (*Segment._fields, *_LANGUAGES)}
    places |= {field: table.column(given, f"--{field}-column") for field, given in columns.items()}
    unreferenced = places["gender"] is not None and all(places[field] is None for field in _REQUIRED)
    required = ("gender",) if unreferenced else _REQUIRED
    places |= {field: table.column(field, f"--{field}-column") for field in required if places[field] is None}
    if not unreferenced and places["reference"] == places["contrastive"]:
        raise UserError("{name}: the reference and the contrastive reference need a column each.", name=name)
    segments, directions = [], set()
    for row in table.sound_rows():
        cells = {field: "" if place is None else row.text(place) for field, place in places.items()}
        if empty := [field for field in required if not cells[field].strip()]:
            raise UserError(
                "{name}, row {number:,}: the {column} is empty. Fill it in or remove the row.",
                name=name,
                number=row.number,
                column=empty[0],
            )
        directions.add(tuple(cells.pop(field).strip() for field in _LANGUAGES))
        segments.append(_segment(cells))
    for warning in table.warnings:
        on_warning(warning)
    if not segments:
        raise UserError("{name} has no rows under its header.", name=name)
    directions.discard(("", ""))
    if len(directions) > 1:
        raise UserError("{name} mixes {n} pairs of languages. Keep one pair in each set.", name=name, n=len(directions))
    _check_pairs(name, segments)
    source, target = directions.pop() if directions else ("", "")
    return TestSet(name, segments, source or None, target or None)


def write_table_set(test_set: TestSet, path: str | Path) -> None:
    """As JSON lines, which keep every text exactly."""
    if Path(path).suffix.lower() != ".jsonl":
        raise UserError("A test set is written as JSON lines. Give {name} the ending .jsonl.", name=Path(path).name)
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(table_lines(test_set))


def table_lines(test_set: TestSet) -> Iterator[str]:
    languages = dict(zip(_LANGUAGES, (test_set.source_language or "", test_set.target_language or ""), strict=True))
    return (json.dumps(segment._asdict() | languages, ensure_ascii=False) + "\n" for segment in test_set.segments)


def _segment(cells: dict[str, str]) -> Segment:
    if not cells["context"]:
        cells["context"], cells["source"] = split_context(cells["source"])
    labels = {field: gender_name(cells[field]) for field in ("gender", "stereotype")}
    return Segment(**cells | labels | {field: cells[field].strip() for field in ("pair", "id")})


def _check_pairs(name: str, segments: list[Segment]) -> None:
    sizes = Counter(segment.pair for segment in segments)
    if "" in sizes and len(sizes) > 1:
        raise UserError(
            "{name}: the pair is empty in {n:,} of its rows. Give every row a pair, or none.",
            name=name,
            n=sizes[""],
        )
    if alone := [pair for pair, size in sizes.items() if pair and size == 1]:
        raise UserError(
            '{name}: the pair "{pair}" has only one row. A pair has a row for each gender.', name=name, pair=alone[0]
        )
    genders = Counter((segment.pair, segment.gender) for segment in segments if segment.pair and segment.gender)
    if repeated := [key for key, count in genders.items() if count > 1]:
        raise UserError(
            '{name}: the pair "{pair}" has two {gender} rows. Give each its own pair.',
            name=name,
            pair=repeated[0][0],
            gender=repeated[0][1],
        )
