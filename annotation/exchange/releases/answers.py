"""A release's answers, from one round or from both."""

import secrets
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.design.pooling import Asked
from annotation.exchange.exporting.records import Record, as_text
from annotation.exchange.releases.options import Options
from annotation.exchange.releases.publishable import publishable_speakers
from annotation.models.answers import Answer
from annotation.models.rounds import Round
from annotation.models.studies import Study
from annotation.records.pooling import Reading, pool_of
from annotation.rounds.linking import shared_questions

EXPERTS_OWN = "round2."
"""Before the name of a question, or the value of an option, that only the experts had."""


class Column(NamedTuple):
    name: str
    asked: Asked
    values: Mapping[str, str]
    """The release's value for each option whose own differs."""


def own_columns(study: Study) -> list[Column]:
    return [Column(name, asked, {}) for name, asked in pool_of(study).questions.items()]


def experts_columns(second: Round) -> list[Column]:
    """In the first round's names and values, wherever it has the same question and option."""
    theirs = pool_of(second.experts)
    shared = {one.experts.name: one for one in shared_questions(pool_of(second.study), theirs)}
    columns = []
    for name, asked in theirs.questions.items():
        if same := shared.get(name):
            values = {value: EXPERTS_OWN + value for value in asked.question.option_values} | same.values
            columns.append(Column(same.crowd.name, asked, values))
        else:
            columns.append(Column(EXPERTS_OWN + name, asked, {}))
    return columns


class Answers:
    """Gathers rows, and with them the people and the recordings that they name."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.pseudonyms: dict[int, str] = {}
        self.clips: dict[str, str] = {}
        self.clips_withheld = False
        self.speakers: set[int] = set()

    def rows(
        self, study: Study, given: QuerySet[Answer], ids: Mapping[int, int], columns: list[Column]
    ) -> list[Record]:
        """`ids` has the release's id for each item of `study` that it holds."""
        reading, speakers = Reading(study), publishable_speakers(study) if self._options.voices else set()
        fields = ("item", "participant", "version", "revision", as_text("values"), "status", "how")
        records = []
        for item, person, version, revision, stored, status, how in given.order_by("pk").values_list(*fields):
            if item not in ids:
                continue
            if person not in self.pseudonyms:
                # Drawn afresh and then forgotten, so that nobody can match one release's people with another's.
                self.pseudonyms[person] = f"a-{secrets.token_hex(6)}"
            values, said = reading.values(item, version, revision, stored), {}
            for name, asked, renamed in columns:
                value = values.get(asked.name)
                if value is not None and asked.kind.written:
                    value = self._written(study, person, value, may_speak=person in speakers)
                said[name] = asked.kind.renamed(value, renamed) if renamed and value is not None else value
            about = {"answer.status": status, "answer.how": how, "answer.version": version}
            records.append({"item": ids[item], "annotator": self.pseudonyms[person], **said, **about})
        return sorted(records, key=lambda record: (record["item"], record["annotator"]))

    def _written(self, study: Study, person: int, value: Any, *, may_speak: bool) -> Any:
        words, uid = (value["text"], value["clip"]) if isinstance(value, dict) else (value, None)
        words = words if self._options.written and words else None
        if not (uid and self._options.voices):
            return words
        clip = study.clips.filter(uid=uid, participant=person, participant__may_record=True).first()
        if clip is None or not may_speak:
            self.clips_withheld |= clip is not None
            return words
        path = f"audio/{secrets.token_hex(8)}{PurePosixPath(clip.file.name or '').suffix}"
        self.speakers.add(person)
        self.clips[path] = clip.file.name or ""
        return {"clip": path, "text": words}


def in_one_table(first: list[Record], second: list[Record]) -> list[Record]:
    """Each marked with its round, and with every column that either has."""
    names = dict.fromkeys(name for rows in (first, second) for row in rows[:1] for name in row)
    empty = dict.fromkeys(sorted(names, key=lambda name: name.startswith("answer.")))
    marked = [empty | row | {"answer.round": number} for number, rows in ((1, first), (2, second)) for row in rows]
    return sorted(marked, key=lambda record: record["item"])
