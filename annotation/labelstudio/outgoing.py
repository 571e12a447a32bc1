"""Items as tasks, for a push or for a file that Label Studio imports."""

from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase as LETTERS
from typing import Any

import orjson

from annotation.design.parts import Design
from annotation.design.pooling import Pool
from annotation.exchange.exporting.records import Export, Record
from annotation.items.adding import NewItem
from annotation.labelstudio.results import results_of
from annotation.labelstudio.shapes import Stamp, fingerprint
from annotation.models.studies import Study
from annotation.records.pooling import pool_of


def task_of(
    study: Study, *, key: str, ident: str, text: str, context: str, shown: dict[str, Any], **more: Any
) -> dict[str, Any]:
    """`data` holds only what a phone would show, since annotators see all of it (rule 7)."""
    data: dict[str, Any] = {"text": text, "context": context, "original": shown.get("source", "")}
    if lettered := list(zip(LETTERS, shown.get("texts", ()), strict=False)):
        data["texts"] = "\n".join(f"{letter}. {one}" for letter, one in lettered)
        data["letters"] = [{"value": letter} for letter, _ in lettered]
    stamp = Stamp(study=fingerprint(study), key=key, version=study.version, id=ident, shown=shown, **more)
    return {"data": data, "meta": {"uthan": stamp.model_dump()}}


def prediction_of(design: Design, *, score: float, signature: str) -> dict[str, Any]:
    """That the item is a find, with the ranking's score as the confidence in it."""
    first = design.questions[0]
    found = {first.name: list(design.found[:1]) if first.kind.several else next(iter(design.found), None)}
    return {"model_version": signature, "score": score, "result": results_of(design, found)}


def write_tasks(path: Path, export: Export) -> None:
    """The `label-studio` format of an export: one list, with a task on each line."""
    with path.open("wb") as file:
        file.write(b"[")
        for place, task in enumerate(_exported_tasks(export)):
            file.write((b",\n" if place else b"\n") + orjson.dumps(task))
        file.write(b"\n]\n")


def _exported_tasks(export: Export) -> Iterator[dict[str, Any]]:
    pool = pool_of(export.study)
    compares = export.study.design.compares
    for record in export.records:
        # The texts that tuples are made of are not asked about, and the config would refuse them.
        if not compares or "texts" in record["shown"]:
            yield _exported_task(export.study, record, pool)


def _exported_task(study: Study, record: Record, pool: Pool) -> dict[str, Any]:
    seen = {name: record[name] for name in ("text", "context", "shown")}
    key = record["key"].partition(":")[2] if record["key"] else NewItem(**seen).key()
    answers = dict(enumerate((answer for answer in record["answers"] if answer["counted"]), 1))
    annotators = {str(number): answer["annotator"] for number, answer in answers.items()}
    task = task_of(study, key=key, ident=record["id"], annotators=annotators, **seen)
    task["meta"] |= {name: record[name] for name in ("source", "score", "rank", "label")}
    # In today's terms, as the config that goes with the file is.
    # With no `completed_by`, which must name a user of the server that imports the file.
    task["annotations"] = [
        {"id": number, "result": results_of(pool.designs[study.version], answer["values"])}
        for number, answer in answers.items()
    ]
    return task
