"""The figures that describe a release, worked out from what is in it and nothing else."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from django.utils import timezone

from annotation.exchange.exporting.writers import flat_value
from annotation.exchange.releases.contents import Contents
from annotation.exchange.releases.options import Options
from annotation.models.answers import Outcome
from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from annotation.quality.backgrounds import BACKGROUNDS
from annotation.quality.figures.reliability import question_figures
from mtbias import __version__
from mtbias.messages import Message
from mtbias.statistics.disclosure import showable
from mtbias.text.keys import search_key
from mtbias.text.splits import DEV, SPLITS, TEST

FORMAT = 2
_MOST_LABELS = 20
NOT_GIVEN = "not given"
_AGREEMENT = ("level", "answers", "alpha", "alpha_interval", "alpha_n", "raw_agreement", "sound")


def facts_of(study: Study, number: int, options: Options, contents: Contents) -> dict[str, Any]:
    """What release.json holds. The card, the statement and the Croissant file are written from it."""
    evidence, splits = contents.evidence, Counter(item["split"] for item in contents.items)
    assert evidence.design
    figures = {name: question_figures(evidence, asked, codes={}) for name, asked in evidence.questions.items()}
    labels = Counter(flat_value(item["label"]) for item in contents.items if item["label"] is not None)
    rows = [row for row in contents.answers if row.get("answer.round", 1) == 1]
    answers, second = sum(row["answer.status"] == Outcome.ANSWERED for row in rows), second_round_facts(contents)
    return {
        "format": FORMAT,
        "uthan": __version__,
        "study": study.slug,
        "title": study.title,
        "description": study.description,
        "number": number,
        "date": timezone.localdate().isoformat(),
        "simulated": is_simulated(contents),
        "options": {name: value for name, value in asdict(options).items() if name != "leave_out"}
        | {"seed": contents.seed},
        "items": len(contents.items),
        "labelled": labels.total(),
        "answers": answers,
        "skipped": len(rows) - answers,
        "clips": len(contents.clips),
        "annotators": len(contents.annotators),
        "splits": {name: splits[name] for name in SPLITS if splits[name]},
        "labels": dict(labels.most_common(_MOST_LABELS)),
        "decided": sum(item["label_by"] == "decision" for item in contents.items),
        "labels_per_item": study.labels_per_item,
        "random_every": study.random_every,
        "languages": sorted(contents.languages),
        "sources": _sources(contents),
        "questions": [
            {
                "name": name,
                "type": asked.question.type,
                "prompt": asked.design.say(asked.question.prompt, "en"),
                "options": list(asked.question.option_values),
                **{key: figures[name][key] for key in _AGREEMENT},
            }
            for name, asked in evidence.questions.items()
        ],
        "who": who_annotated(contents.annotators),
        "second_round": second,
    }


def is_simulated(contents: Contents) -> bool:
    studies, people = [contents.evidence.study], list(contents.annotators)
    if second := contents.second_round:
        studies, people = [*studies, second.study], [*people, *second.people]
    return any(study.simulated for study in studies) or any(person.kind == Kind.SIMULATED for person in people)


def second_round_facts(contents: Contents) -> dict[str, Any] | None:
    if not (second := contents.second_round):
        return None
    answers = [row for row in contents.answers if row["answer.round"] == 2 and row["answer.status"] == Outcome.ANSWERED]
    return {
        "experts": len({row["annotator"] for row in answers}),
        "answers": len(answers),
        "items": len({row["item"] for row in answers}),
        "returned": sum(item["label_by"] == "experts" for item in contents.items),
        "questions": second.compared,
    }


def missing_splits(facts: dict[str, Any]) -> Message | None:
    if empty := [name for name in (DEV, TEST) if facts["options"][name] and name not in facts["splits"]]:
        return Message(
            "No item is in {names}. Related items, such as those of one document, stay together, and too few groups "
            "were small enough.",
            names=", ".join(empty),
        )
    return None


def who_annotated(people: list[Participant]) -> dict[str, dict[str, int]]:
    """For each part of their background, the groups of five or more that give no smaller one away."""
    answers = {
        part: [search_key(person.background.get(part, "")) or NOT_GIVEN for person in people] for part in BACKGROUNDS
    }
    answers["language"] = [person.language or NOT_GIVEN for person in people]
    answers["took part"] = [person.kind for person in people]
    tables = {}
    for part, given in answers.items():
        sizes = Counter(given)
        if set(shown := showable(sizes)) - {NOT_GIVEN}:
            tables[part] = {group: size for group, size in sizes.most_common() if group in shown}
    return tables


def _sources(contents: Contents) -> list[dict[str, Any]]:
    sizes: Counter[tuple[str, ...]] = Counter()
    for batch, count in contents.batches.items():
        sizes[batch.source.name, batch.source.licence, batch.source.credit, batch.method, batch.signature] += count
    keys = ("name", "licence", "credit", "method", "signature")
    return [dict(zip(keys, source, strict=True)) | {"items": count} for source, count in sizes.most_common()]
