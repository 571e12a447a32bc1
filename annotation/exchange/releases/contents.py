"""A release's rows, under the ids and pseudonyms that it alone has."""

import re
import secrets
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import orjson
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.exchange.exporting.records import Record
from annotation.exchange.releases.options import Options
from annotation.exchange.releases.publishable import publishable_answers, publishable_speakers, publishable_texts
from annotation.models.answers import Answer
from annotation.models.items import Batch, Item, Origin
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.models.translation import Derivation
from annotation.quality.figures.evidence import Evidence
from annotation.quality.labels import item_labels
from annotation.records.pooling import Reading
from annotation.tuples.making import METHOD as TUPLES
from mtbias.errors import UserError
from mtbias.text.files.names import column_key
from mtbias.text.splits import assign_splits, related_groups

# Extra data that holds another wording of the item, or the name of a pair that it belongs to.
_TWIN_TEXTS = {"counterfactual", "original", "passage"}
_TWIN_NAMES = {"pair", "pairid", "counterfactualid", "splitgroup"}
_ITEM_TYPES = {"id": "whole", "group": "whole", "answers": "whole", "confidence": "real"}


@dataclass
class Contents:
    item_columns: dict[str, str]
    items: list[Record]
    answer_columns: dict[str, str]
    answers: list[Record]
    annotators: list[Participant]
    contributor_ids: set[int]
    speaker_ids: set[int]
    revisions: dict[int, int]
    """Of each item whose words it holds."""
    batches: dict[Batch, int]
    """How many of the texts each gave."""
    clips: dict[str, str]
    """A recording's path in the release, and its name in storage."""
    evidence: Evidence
    seed: int
    languages: set[str]


def gather(study: Study, options: Options) -> Contents:
    # Read first, so that an edit made while the rest is being read is noticed.
    edited = dict(Item.objects.filter(revision__gt=0).values_list("pk", "revision"))
    texts, given = publishable_texts(study, leave_out=options.leave_out), publishable_answers(study)
    answered = study.items.filter(pk__in=given.values("item")).defer("search").order_by("pk")
    items = [item for item in answered.iterator() if item.pk in texts]
    if not items:
        raise UserError(
            "There is nothing to release yet. An item needs an answer from someone who agreed to publishing, and "
            "the agreement of whoever wrote it. For answers from paper, record that with the column consent.publish."
        )
    origins = {text: own for item in items for text, own in texts[item.pk].items()}
    # The licences that matter for an item made from others are theirs.
    built = set(Derivation.objects.values_list("item", flat=True))
    credited = [own[0].batch for text, own in origins.items() if own[0].batch.method != TUPLES and text not in built]
    release = _Gatherer(study, options, items, given)
    answers = release.answer_records()
    if release.clips_withheld and not release.clips:
        raise UserError(
            "No recording may be published: the consent to record told people that only researchers would hear it. "
            "Freeze the release without recordings."
        )
    records = list(release.item_records({item.pk: origins[item.pk][0] for item in items}))
    return Contents(
        item_columns={name: _ITEM_TYPES.get(name, "value") for name in records[0]},
        items=records,
        answer_columns={name: "whole" if name in ("item", "answer.version") else "value" for name in answers[0]},
        answers=answers,
        annotators=list(study.participants.filter(pk__in=release.pseudonyms)),
        contributor_ids={origin.contributor_id for own in origins.values() for origin in own if origin.contributor_id},
        speaker_ids=release.speakers,
        revisions={text: edited.get(text, 0) for text in origins},
        batches=Counter(credited),
        clips=release.clips,
        evidence=release.evidence,
        seed=release.seed,
        languages=_languages(items),
    )


class _Gatherer:
    def __init__(self, study: Study, options: Options, items: list[Item], answers: QuerySet[Answer]) -> None:
        self._study, self._options, self._items, self._answers = study, options, items, answers
        self._ids = {item.pk: number for number, item in enumerate(items, 1)}
        self._reading = Reading(study)
        self.evidence = Evidence(study, study.design, self._reading.pool.questions, {})
        self.seed = study.seed if options.seed is None else options.seed
        self.pseudonyms: dict[int, str] = {}
        self.clips: dict[str, str] = {}
        self.clips_withheld = False
        self.speakers: set[int] = set()
        self._speakers = publishable_speakers(study) if options.voices else set()

    def answer_records(self) -> list[Record]:
        fields = ("item", "participant", "version", "revision", Cast("values", TextField()), "status", "how")
        rows = [row for row in self._answers.order_by("pk").values_list(*fields) if row[0] in self._ids]
        # Drawn afresh and then forgotten, so that nobody can match one release's people with another's.
        self.pseudonyms = {person: f"a-{secrets.token_hex(6)}" for person in {row[1] for row in rows}}
        records = []
        counted = self._reading.responses(self._answers.filter(counted=True))
        self.evidence.counted = [response for response in counted if response.item in self._ids]
        for item, person, version, revision, stored, status, how in rows:
            values = self._reading.values(item, version, revision, stored)
            said = {name: self._value(person, name, values.get(name)) for name in self.evidence.questions}
            about = {"answer.status": status, "answer.how": how, "answer.version": version}
            records.append({"item": self._ids[item], "annotator": self.pseudonyms[person], **said, **about})
        return sorted(records, key=lambda record: (record["item"], record["annotator"]))

    def item_records(self, origins: dict[int, Origin]) -> Iterator[Record]:
        first, *others = self.evidence.questions
        choices = [name for name in others if self.evidence.questions[name].kind.gives_labels]
        labels = {
            name: item_labels(study=self._study, method=self._options.labels, question=name, answers=self._answers)
            for name in (first, *choices)
        }
        links = [_links(item, origins[item.pk]) for item in self._items]
        groups = related_groups([_wordings(item) for item in self._items], links)
        keys = [item.key for item in self._items]
        splits = assign_splits(keys, groups, seed=self.seed, dev=self._options.dev, test=self._options.test)
        people = Counter(response[0] for response in self.evidence.counted)
        for item, group, split in zip(self._items, groups, splits, strict=True):
            label, origin = labels[first].get(item.pk), origins[item.pk]
            yield {
                "id": self._ids[item.pk],
                "text": item.text,
                "label": label and label.value,
                "confidence": label and label.confidence,
                "label_by": label and label.by,
                **{f"label.{name}": (found := labels[name].get(item.pk)) and found.value for name in choices},
                "answers": people[item.pk],
                "context": item.context,
                "shown": _json(item.shown),
                "source": origin.batch.source.name,
                "source_id": None if origin.contributor_id else origin.ident,
                "method": origin.batch.method,
                "group": group + 1,
                "split": split,
                **({"data": _json(item.data)} if self._options.extra_data else {}),
            }

    def _value(self, person: int, name: str, value: Any) -> Any:
        if value is None or not self.evidence.questions[name].kind.written:
            return value
        words, clip = (value["text"], value["clip"]) if isinstance(value, dict) else (value, None)
        words = words if self._options.written and words else None
        path = self._clip_path(person, clip) if clip and self._options.voices else None
        return {"clip": path, "text": words} if path else words

    def _clip_path(self, person: int, uid: str) -> str | None:
        clip = self._study.clips.filter(uid=uid, participant=person, participant__may_record=True).first()
        if clip is None or person not in self._speakers:
            self.clips_withheld |= clip is not None
            return None
        path = f"audio/{secrets.token_hex(8)}{PurePosixPath(clip.file.name or '').suffix}"
        self.speakers.add(person)
        self.clips[path] = clip.file.name or ""
        return path


def _wordings(item: Item) -> list[str]:
    twins = [value for name, value in item.data.items() if column_key(name) in _TWIN_TEXTS]
    wordings = [item.text, item.shown.get("source"), *item.shown.get("texts", ()), *twins]
    return [text for text in wordings if isinstance(text, str) and (text is item.text or " " in text)]


def _links(item: Item, origin: Origin) -> list[Hashable]:
    """Its pair and its document. A pair's name holds only within its batch: two files may each have a pair 1."""
    pairs = [(item.batch_id, str(value)) for name, value in item.data.items() if column_key(name) in _TWIN_NAMES]
    document = item.data.get("document")
    return [*pairs, ("document", origin.batch.source_id, str(document))] if document else [*pairs]


def _languages(items: list[Item]) -> set[str]:
    """Those that the items state, and Bengali if any is in its script."""
    stated = {str(item.shown[key]) for item in items for key in ("lang", "source_lang") if item.shown.get(key)}
    return stated | ({"bn"} if any(re.search("[\u0980-\u09ff]", item.text) for item in items) else set())


def _json(value: dict[str, Any]) -> str | None:
    return orjson.dumps(value).decode() if value else None
