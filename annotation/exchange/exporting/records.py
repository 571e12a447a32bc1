"""A study's items or answers as a stream of plain records, a few thousand in memory at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from annotation.exchange import layout
from annotation.items.adding import NewItem
from annotation.models.answers import Answer, Outcome
from annotation.models.items import Batch, Item, Origin
from annotation.models.studies import Study
from annotation.quality.labels import Labels, item_labels
from annotation.ranking.standings import current_standings
from annotation.records.pooling import Reading
from mtbias.console import Progress

CHUNK = 2000

Record = dict[str, Any]


@dataclass
class Export:
    """What a format's writer is given."""

    study: Study
    columns: dict[str, str]
    """Each key of a record, and its type as `layout` names them."""
    records: Iterator[Record]


def as_text(field: str) -> Cast:
    """A JSON field, left for orjson to parse, which is several times as fast."""
    return Cast(field, TextField())


def export_items(study: Study, item_ids: Sequence[int], *, labels: str, on_progress: Progress) -> Export:
    reading = Reading(study)
    labelled = {
        name: item_labels(study=study, method=labels, question=name)
        for name, asked in reading.pool.questions.items()
        if asked is reading.pool.first or asked.kind.gives_labels
    }
    return Export(study, layout.ITEM_COLUMNS, _items(reading, _chunks(item_ids, on_progress), labelled))


def export_answers(study: Study, item_ids: Sequence[int], *, on_progress: Progress) -> Export:
    """Every record: also skips, and answers that were corrected or do not count."""
    reading = Reading(study)
    asked = dict.fromkeys(reading.pool.questions, "value")
    columns = {"item": "text", "annotator": "text", **asked, **layout.ANSWER_COLUMNS}
    return Export(study, columns, _answers(reading, _chunks(item_ids, on_progress)))


def _chunks(item_ids: Sequence[int], on_progress: Progress) -> Iterator[dict[str, Any]]:
    """A lookup for each run of ids. A run with no gaps is asked for by its ends, which is far quicker."""
    for start in range(0, len(item_ids), CHUNK):
        on_progress(start, len(item_ids))
        ids = item_ids[start : start + CHUNK]
        yield {"range": (ids[0], ids[-1])} if ids[-1] - ids[0] == len(ids) - 1 else {"in": list(ids)}
    on_progress(len(item_ids), len(item_ids))


def _where(field: str, chunk: dict[str, Any]) -> dict[str, Any]:
    return {f"{field}__{lookup}": value for lookup, value in chunk.items()}


def _sources(study: Study) -> dict[int, str]:
    return dict(Batch.objects.filter(source__study=study, complete=True).values_list("pk", "source__name"))


class _Ranks:
    """Scores and ranks by item, in arrays: a dictionary of a million would take 150 MB."""

    def __init__(self, study: Study) -> None:
        standings = current_standings(study)
        self._places = standings.item_ids.argsort()
        self._ids, self._scores = standings.item_ids[self._places], standings.scores

    def of(self, item_ids: list[int]) -> dict[int, tuple[float, int]]:
        if not len(self._ids):
            return {}
        found = self._ids.searchsorted(item_ids).clip(max=len(self._ids) - 1)
        places = self._places[found]
        scores = self._scores[places].astype(float).round(7).tolist()
        return dict(zip(self._ids[found].tolist(), zip(scores, (places + 1).tolist(), strict=True), strict=True))


def _items(reading: Reading, chunks: Iterator[dict[str, Any]], labels: dict[str, Labels]) -> Iterator[Record]:
    sources, ranks, first = _sources(reading.study), _Ranks(reading.study), next(iter(labels), None)
    for chunk in chunks:
        origins = defaultdict(list)
        rows = Origin.objects.filter(**_where("item__pk", chunk)).order_by("pk").values_list("item", "ident", "batch")
        for item, ident, batch in rows:
            if batch in sources:
                origins[item].append((ident, sources[batch]))
        answers, skips = _standing_answers(reading, chunk)
        items, ranked = Item.objects.filter(**_where("pk", chunk)).order_by("pk"), ranks.of(list(origins))
        for pk, batch, ident, text, context, gold, outside_score, key, shown, data in items.values_list(
            *("pk", "batch", "ident", "text", "context", "gold", "outside_score", "key"),
            *(as_text("shown"), as_text("data")),
        ):
            if batch not in sources:
                continue
            score, rank = ranked.get(pk, (None, None))
            asked = {name for answer in answers.get(pk, ()) for name in answer["values"]}
            found = {name: each.get(pk) for name, each in labels.items() if name in asked or pk in each.decisions}
            label = found.get(first) if first else None
            yield {
                "id": ident,
                "text": text,
                "source": sources[batch],
                "score": score,
                "rank": rank,
                "label": label and label.value,
                "answers": answers.get(pk, []),
                "confidence": label and label.confidence,
                "label_by": label and label.by,
                "labels": {name: each.value for name, each in found.items() if each},
                "skips": skips.get(pk, 0),
                "context": context,
                "shown": orjson.loads(shown),
                "gold": gold or None,
                "outside_score": outside_score,
                "origins": [{"id": ident, "source": source} for ident, source in dict.fromkeys(origins[pk])],
                "data": orjson.loads(data),
                "key": None
                if shown == "{}"
                else _own_key(NewItem(text, context=context, shown=orjson.loads(shown)), key),
                "labels_by": {name: each.by for name, each in found.items() if each},
            }


def _own_key(as_seen: NewItem, key: str) -> str | None:
    """For an item kept apart from others that look the same, as one translation is for two references.

    The first half lets an import tell that the row has not been edited since.
    """
    return None if as_seen.key() == key else f"{as_seen.key()}:{key}"


def _standing_answers(reading: Reading, chunk: dict[str, Any]) -> tuple[dict[int, list[Record]], dict[int, int]]:
    answers: defaultdict[int, list[Record]] = defaultdict(list)
    skips: defaultdict[int, int] = defaultdict(int)
    rows = Answer.objects.filter(**_where("item__pk", chunk), current=True).order_by("pk")
    for item, status, annotator, left_out, stored, record_id, how, version, revision, counted in rows.values_list(
        *("item", "status", "participant__code", "participant__excluded", as_text("values"), "record_id", "how"),
        *("version", "revision", "counted"),
    ):
        if status == Outcome.ANSWERED:
            said = {"annotator": annotator, "values": reading.values(item, version, revision, stored)}
            answers[item].append(said | {"id": record_id, "how": how, "version": version, "counted": counted})
        elif not left_out and version not in reading.pool.set_aside:
            skips[item] += 1
    return answers, skips


def _answers(reading: Reading, chunks: Iterator[dict[str, Any]]) -> Iterator[Record]:
    sources = _sources(reading.study)
    stored = {
        "item.text": "item__text",
        "item.source": "item__batch",
        "answer.id": "record_id",
        "answer.session": "session_key",
        "answer.ms": "duration",
        "answer.received": "received_at",
    }
    fields = [stored.get(column, column.removeprefix("answer.")) for column in layout.ANSWER_COLUMNS]
    for chunk in chunks:
        rows = Answer.objects.filter(**_where("item__pk", chunk)).order_by("item", "pk")
        for item, ident, annotator, revision, written, *rest in rows.values_list(
            "item", "item__ident", "participant__code", "revision", as_text("values"), *fields
        ):
            about = dict(zip(layout.ANSWER_COLUMNS, rest, strict=True))
            about["item.source"] = sources.get(about["item.source"])
            about["answer.received"] = about["answer.received"].isoformat(timespec="seconds")
            values = reading.values(item, about["answer.version"], revision, written)
            said = {name: values.get(name) for name in reading.pool.questions}
            yield {"item": ident, "annotator": annotator, **said, **about}
