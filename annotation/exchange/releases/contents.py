"""A release's rows, under the ids and pseudonyms that it alone has."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from annotation.exchange.exporting.records import Record
from annotation.exchange.releases.answers import Answers, experts_columns, in_one_table, own_columns
from annotation.exchange.releases.options import Options
from annotation.exchange.releases.publishable import (
    answered_items,
    experts_answers,
    publishable_answers,
    publishable_labels,
    publishable_texts,
)
from annotation.models.items import Batch, Item, Origin
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.models.translation import Derivation
from annotation.quality.figures.evidence import Evidence
from annotation.quality.labels import item_labels
from annotation.records.pooling import Reading
from annotation.rounds.comparing import compare
from annotation.rounds.labelling import Votes, crowd_labels, experts_labels
from annotation.rounds.linking import round_after, standing_links
from annotation.tuples.making import METHOD as TUPLES
from mtbias.errors import UserError
from mtbias.text.files.names import column_key
from mtbias.text.splits import assign_splits, related_groups

# Extra data that holds another wording of the item, or the name of a pair that it belongs to.
_TWIN_TEXTS = {"counterfactual", "original", "passage"}
_TWIN_NAMES = {"pair", "pairid", "counterfactualid", "splitgroup"}
_ITEM_TYPES = {"id": "whole", "group": "whole", "answers": "whole", "confidence": "real"}
_WHOLE_IN_ANSWERS = ("item", "answer.version", "answer.round")


class SecondRound(NamedTuple):
    """What a release holds of one, besides its answers."""

    study: Study
    people: list[Participant]
    labels: Votes
    compared: list[dict[str, Any]]


@dataclass
class Contents:
    item_columns: dict[str, str]
    items: list[Record]
    answer_columns: dict[str, str]
    answers: list[Record]
    annotators: list[Participant]
    """The first round's."""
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
    second_round: SecondRound | None = None


def gather(study: Study, options: Options) -> Contents:
    # Read first, so that an edit made while the rest is being read is noticed.
    edited = dict(Item.objects.filter(revision__gt=0).values_list("pk", "revision"))
    texts = publishable_texts(study, leave_out=options.leave_out)
    answered = answered_items(study).defer("search").order_by("pk")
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
    release = _Gatherer(study, options, items)
    answers = release.answer_records()
    if release.answers.clips_withheld and not release.answers.clips:
        raise UserError(
            "No recording may be published: the consent to record told people that only researchers would hear it. "
            "Freeze the release without recordings."
        )
    records = list(release.item_records({item.pk: origins[item.pk][0] for item in items}))
    return Contents(
        item_columns={name: _ITEM_TYPES.get(name, "value") for name in records[0]},
        items=records,
        answer_columns={name: "whole" if name in _WHOLE_IN_ANSWERS else "value" for name in answers[0]},
        answers=answers,
        annotators=list(study.participants.filter(pk__in=release.answers.pseudonyms)),
        contributor_ids={origin.contributor_id for own in origins.values() for origin in own if origin.contributor_id},
        speaker_ids=release.answers.speakers,
        revisions={text: edited.get(text, 0) for text in origins},
        batches=Counter(credited),
        clips=release.answers.clips,
        evidence=release.evidence,
        seed=release.seed,
        languages=_languages(items),
        second_round=release.second_round,
    )


class _Gatherer:
    def __init__(self, study: Study, options: Options, items: list[Item]) -> None:
        self._study, self._options, self._items, self._given = study, options, items, publishable_answers(study)
        self._ids = {item.pk: number for number, item in enumerate(items, 1)}
        reading = Reading(study)
        self.evidence = Evidence(study, study.design, reading.pool.questions, {})
        counted = reading.responses(self._given.filter(counted=True))
        self.evidence.counted = [response for response in counted if response.item in self._ids]
        self.seed = study.seed if options.seed is None else options.seed
        self.answers = Answers(options)
        self.second_round: SecondRound | None = None

    def answer_records(self) -> list[Record]:
        records = self.answers.rows(self._study, self._given, self._ids, own_columns(self._study))
        if second := round_after(self._study):
            links, given = standing_links(second), experts_answers(second)
            ids = {copy: self._ids[item] for item, copy in links.values_list("parent", "item") if item in self._ids}
            theirs = self.answers.rows(second.experts, given, ids, experts_columns(second))
            labels = experts_labels(second, links, given)
            labels = {name: {pk: votes[pk] for pk in votes if pk in self._ids} for name, votes in labels.items()}
            if theirs or any(labels.values()):
                people = list(second.experts.participants.filter(pk__in=self.answers.pseudonyms))
                compared = compare(second, crowd_labels(second, links, self._given), labels)
                self.second_round = SecondRound(second.experts, people, labels, compared)
                return in_one_table(records, theirs)
        return records

    def item_records(self, origins: dict[int, Origin]) -> Iterator[Record]:
        (_, first), *others = publishable_labels(self._study, self._options.labels).items()
        links = [_links(item, origins[item.pk]) for item in self._items]
        groups = related_groups([_wordings(item) for item in self._items], links)
        keys = [item.key for item in self._items]
        splits = assign_splits(keys, groups, seed=self.seed, dev=self._options.dev, test=self._options.test)
        people, by_round = Counter(response[0] for response in self.evidence.counted), self._labels_by_round()
        for item, group, split in zip(self._items, groups, splits, strict=True):
            label, origin = first.get(item.pk), origins[item.pk]
            further = {name: labels.get(item.pk) for name, labels in others}
            yield {
                "id": self._ids[item.pk],
                "text": item.text,
                "label": label and label.value,
                "confidence": label and label.confidence,
                "label_by": label and label.by,
                **{f"label.{name}": one and one.value for name, one in further.items()},
                **{f"label_by.{name}": one and one.by for name, one in further.items()},
                **{column: values.get(item.pk) for column, values in by_round.items()},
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

    def _labels_by_round(self) -> dict[str, dict[int, Any]]:
        if not (self.second_round and (first := self.evidence.first)):
            return {}
        crowd = item_labels(study=self._study, method=self._options.labels, answers=self._given, decided=False)
        theirs = self.second_round.labels.get(first.name, {})
        return {"crowd_label": crowd.values(), "expert_label": {pk: first.kind.value(theirs[pk]) for pk in theirs}}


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
