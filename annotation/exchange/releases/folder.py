"""Writing the files of a release."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage

from annotation.design.files import dump_design
from annotation.design.types import BEST_WORST
from annotation.exchange.exporting.records import Export, Record
from annotation.exchange.exporting.writers import write_parquet
from annotation.exchange.releases.cards import data_statement, dataset_card
from annotation.exchange.releases.contents import Contents
from annotation.exchange.releases.croissant import croissant
from annotation.quality.figures.reliability import best_worst
from annotation.records.delivery import designs_of

_SCORE_COLUMNS = {"question": "text", "text": "text", "score": "real"}


def write_folder(folder: Path, contents: Contents, facts: dict[str, Any]) -> None:
    study, items = contents.evidence.study, contents.items
    tables = {name: (contents.item_columns, [one for one in items if one["split"] == name]) for name in facts["splits"]}
    others = {"answers": (contents.answer_columns, contents.answers)}
    if scores := _best_worst_scores(contents):
        others["scores"] = (_SCORE_COLUMNS, scores)
    (folder / "data").mkdir()
    for name, (columns, records) in (tables | others).items():
        write_parquet(folder / "data" / f"{name}.parquet", Export(study, columns, iter(records)))
    for path, stored in contents.clips.items():
        (folder / path).parent.mkdir(exist_ok=True)
        with default_storage.open(stored) as clip, (folder / path).open("wb") as copy:
            shutil.copyfileobj(clip, copy)

    columns_of = {name: columns for name, (columns, _) in (tables | others).items()}
    texts = {
        "README.md": dataset_card(
            facts, {"items": contents.item_columns, **{name: columns_of[name] for name in others}}
        ),
        "DATA_STATEMENT.md": data_statement(facts),
        "croissant.json": _json(croissant(facts, columns_of, _checksums(folder))),
        "release.json": _json(facts),
        **_questionnaires(contents),
    }
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    lines = [f"{checksum}  {name}\n" for name, checksum in _checksums(folder).items()]
    (folder / "SHA256SUMS").write_bytes("".join(lines).encode())


def _questionnaires(contents: Contents) -> dict[str, str]:
    """Each version that has an answer here, by its file's name."""
    rounds = {1: ("questionnaire", designs_of(contents.evidence.study))}
    if contents.second_round:
        rounds[2] = ("questionnaire-round2", designs_of(contents.second_round.study))
    files = {}
    for number, version in {(answer.get("answer.round", 1), answer["answer.version"]) for answer in contents.answers}:
        stem, designs = rounds[number]
        files[f"{stem}-{version}.yaml"] = dump_design(designs[version])
    return files


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksums(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): sha256_of(path) for path in sorted(folder.rglob("*")) if path.is_file()
    }


def _best_worst_scores(contents: Contents) -> list[Record]:
    """A tuple has no label; its texts have scores."""
    return [
        {"question": name, "text": row["text"], "score": row["score"]}
        for name, asked in contents.evidence.questions.items()
        if asked.kind is BEST_WORST
        for row in best_worst(contents.evidence, asked)[1]
    ]


def _json(value: dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2, allow_nan=False) + "\n"
