"""Annotations as answers. They enter by the same door as a phone's, which checks each one, as Label Studio does not."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotation.database import in_chunks
from annotation.design.values import check_values
from annotation.exchange.sheets.lookup import short_hash
from annotation.labelstudio.results import values_of
from annotation.labelstudio.shapes import Annotation, Task
from annotation.labelstudio.taken import Taken
from annotation.labelstudio.texts import before_edits, imported_bare, item_of
from annotation.models.answers import Answer, Outcome
from annotation.models.items import Item
from annotation.models.people import Kind
from annotation.models.studies import Study
from annotation.records.delivery import designs_of
from annotation.records.receiving import receive
from mtbias.errors import UserError
from mtbias.text.keys import matching_key

VIA = "label-studio"
# Every version of an annotation is an answer whose id names the task, the annotation, and what was said.
_RECORD_ID = re.compile(r"ls-(\d+)-(\d+)-[0-9a-f]+")
_RECORDS_AT_ONCE = 400

Record = dict[str, Any]


@dataclass
class Taker:
    """Reads one project or file, some tasks at a time. Reading the same again adds nothing."""

    study: Study
    version: int
    renamed: Mapping[str, str] = field(default_factory=dict)
    shown_fields: Sequence[str] = ()
    live: bool = False
    """The tasks are as the server has them now, so an annotation that they lack has been deleted."""
    taken: Taken = field(default_factory=Taken)

    def __post_init__(self) -> None:
        self._designs, self._edited = designs_of(self.study), before_edits(self.study)

    def take(self, tasks: Sequence[Task]) -> None:
        located = self._locate(tasks)
        earlier: defaultdict[tuple[int, int], dict[int, list[Answer]]] = defaultdict(lambda: defaultdict(list))
        stored = self.study.answers.filter(item__in=[item for _, item in located], record_id__startswith="ls-")
        for answer in stored.select_related("participant").order_by("pk"):
            if parts := _RECORD_ID.fullmatch(answer.record_id):
                earlier[answer.item_id, int(parts[1])][int(parts[2])].append(answer)
        pending = [
            (task.id, record)
            for task, item in located
            for record in self._records(task, item, earlier[item.pk, task.id])
        ]
        for chunk in in_chunks(pending, _RECORDS_AT_ONCE):
            self._deliver(chunk)

    def _locate(self, tasks: Sequence[Task]) -> list[tuple[Task, Item]]:
        read = [(task, found) for task in tasks if (found := item_of(task, self.shown_fields))]
        items = {item.key: item for item in self.study.items.filter(key__in=[key for _, (key, _) in read])}
        items = self._edited | items
        located = []
        for task, (key, given) in read:
            if key not in items and (bare := imported_bare(self.study, task, self.shown_fields)):
                located.append((task, bare))
            # Nothing is held for an item that is gone: a span or a correction would quote its words.
            elif key not in items:
                (self.taken.erased if task.is_from(self.study) else self.taken.strangers).add(task.id)
            elif matching_key(given.text) == matching_key(items[key].text):
                located.append((task, items[key]))
            elif task.annotations:
                self.taken.reworded.add(task.id)
        return located

    def _records(self, task: Task, item: Item, earlier: dict[int, list[Answer]]) -> list[Record]:
        records = []
        for annotation in task.annotations:
            code = task.exported_annotator(annotation)
            # A copy of one of the study's own answers would count twice, or bring back one that was erased.
            if code and task.is_from(self.study):
                self.taken.unchanged += 1
            elif record := self._answer(task, annotation, item, code):
                versions = [one for one in earlier.get(annotation.id, ()) if one.participant.uid == record["person"]]
                if versions and self._says_nothing_new(record, versions, item):
                    self.taken.unchanged += 1
                else:
                    records.append(record | ({"supersedes": versions[-1].record_id} if versions else {}))
        present = {annotation.id for annotation in task.annotations}
        for number, versions in earlier.items():
            if self.live and number not in present and versions[-1].status != Outcome.RETRACTED:
                records.append(_retraction(task.id, number, versions[-1]))
        return records

    def _answer(self, task: Task, annotation: Annotation, item: Item, code: str | None) -> Record | None:
        stamp = task.meta.uthan
        own = stamp is not None and task.is_from(self.study) and stamp.version in self._designs
        version = stamp.version if stamp and own else self.version
        values: dict[str, Any] = {}
        if not annotation.was_cancelled:
            values, unknown = values_of(
                self._designs[version],
                annotation.result,
                text=item.text,
                renamed=self.renamed,
                guessed=self.taken.guessed,
            )
            if own:
                values |= unknown
            elif unknown:
                self.taken.unasked |= unknown.keys()
                if not any(value != [] for value in values.values()):
                    return None
        # By number alone, since a file does not say which server it is from, and must not undo a withdrawal.
        person = f"{VIA}-{short_hash(code)[:8] if code else annotation.completed_by or 0}"
        at = int(annotation.updated_at.timestamp() * 1000) if annotation.updated_at else None
        status = str(Outcome.SKIPPED if annotation.was_cancelled else Outcome.ANSWERED)
        said = short_hash(person, item.key, version, status, ascii(values), at)[:16]
        record = {"id": f"ls-{task.id}-{annotation.id}-{said}", "kind": "answer", "person": person, "item": item.pk}
        seconds = annotation.lead_time
        timing = {"at": at, "ms": round(seconds * 1000) if seconds and 0 < seconds < 10**6 else None}
        return record | {"version": version, "revision": item.revision, "status": status, "values": values} | timing

    def _says_nothing_new(self, record: Record, versions: list[Answer], item: Item) -> bool:
        """It has come before, or is from an older file, or was saved again without a change."""
        last = versions[-1]
        if any(one.record_id == record["id"] for one in versions):
            return True
        if record["at"] and last.phone_time and record["at"] < last.phone_time:
            return True
        if record["status"] != Outcome.ANSWERED:
            return bool(record["status"] == last.status)
        try:
            values = check_values(self._designs[record["version"]], record["values"], text=item.text, shown=item.shown)
        except UserError:
            return False
        return (last.status, last.values) == (Outcome.ANSWERED, values)

    def _deliver(self, pending: Sequence[tuple[int, Record]]) -> None:
        people = sorted({record["person"] for _, record in pending})
        records = [{"id": f"{uid}:person", "kind": "person", "person": uid, "code": uid} for uid in people]
        records += [record for _, record in pending]
        receipt = receive(study=self.study, records=records, via=VIA, new_people=Kind.LABEL_STUDIO)
        for task, record in pending:
            if record["id"] in receipt.held:
                self.taken.held += 1
            elif record["id"] in receipt.dropped:
                self.taken.withdrawn.add(task)
            elif record["status"] == Outcome.RETRACTED:
                self.taken.deleted += 1
            elif "supersedes" in record:
                self.taken.edited += 1
            elif record["status"] == Outcome.SKIPPED:
                self.taken.skips += 1
            else:
                self.taken.added += 1


def _retraction(task: int, annotation: int, last: Answer) -> Record:
    record = {"id": f"ls-{task}-{annotation}-{short_hash(last.record_id)[:16]}", "kind": "answer", "item": last.item_id}
    record |= {"person": last.participant.uid, "version": last.version, "status": str(Outcome.RETRACTED)}
    return record | {"supersedes": last.record_id, "at": last.phone_time and last.phone_time + 1}
