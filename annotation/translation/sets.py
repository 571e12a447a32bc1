"""Storing a test set and a system's output, and reading them back as mtbias knows them."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import QuerySet

from annotation import audit
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.models.translation import SystemOutput, TranslationSet
from mtbias.errors import UserError
from mtbias.evaluation.contrastive import Preferences
from mtbias.evaluation.matching import find_matching
from mtbias.evaluation.segments import Segment, TestSet

TEMPLATE = "mt-gender-check"
JUDGE = "mt-judge"


@dataclass(frozen=True)
class System:
    """Its translations, or else the model that is to make them: {"name": ..., "context": ...}."""

    name: str
    hypotheses: Sequence[str] = ()
    preferences: Preferences | None = None
    model: dict[str, str] = field(default_factory=dict)


def checks_translations(study: Study) -> bool:
    return study.template == TEMPLATE


def sets_of(study: Study) -> QuerySet[TranslationSet]:
    return study.translation_sets.defer("segments").order_by("pk")


def judged_outputs(stored: TranslationSet) -> QuerySet[SystemOutput]:
    return stored.outputs.filter(batch__isnull=False).defer("hypotheses", "scores").order_by("pk")


def load_set(stored: TranslationSet) -> TestSet:
    segments = list(map(Segment, *(stored.segments[name] for name in Segment._fields)))
    return TestSet(stored.name, segments, stored.source_language or None, stored.target_language or None)


@transaction.atomic
def add_systems(
    *, study: Study, test_set: TestSet, systems: Sequence[System], matching: str | None = None, by: User | None = None
) -> TranslationSet:
    """Store all of them or none, to be judged by a job. The same output again changes nothing."""
    if not checks_translations(study):
        raise UserError("Translations are judged in a study made from the template {name}.", name=TEMPLATE)
    if not all(segment.source.strip() for segment in test_set.segments):
        raise UserError("Every segment needs its source: without it nobody can tell which gender is right.")
    _check_storable(test_set.name, map("".join, test_set.segments))
    for system in systems:
        _check_storable(system.name, system.hypotheses)
    columns = dict(zip(Segment._fields, zip(*test_set.segments, strict=True), strict=True))
    digest = hashlib.blake2b(json.dumps(columns).encode(), digest_size=16).hexdigest()
    stored, _created = sets_of(study).get_or_create(
        study=study,
        digest=digest,
        defaults={"name": test_set.name[:200], "size": len(test_set.segments), "segments": columns},
    )
    stored.source_language = (test_set.source_language or stored.source_language)[:20]
    stored.target_language = (test_set.target_language or stored.target_language)[:20]
    stored.save(update_fields=["source_language", "target_language"])
    if matching:
        set_matching(stored=stored, matching=matching)
    for system in systems:
        _store(stored, system, by)
    return stored


def set_matching(*, stored: TranslationSet, matching: str) -> None:
    """One for the whole set, so that its systems can be compared."""
    find_matching(matching)
    stored.matching = matching
    stored.save(update_fields=["matching"])


def _check_storable(name: str, texts: Iterable[str]) -> None:
    for number, text in enumerate(texts, 1):
        if "\0" in text:
            raise UserError(
                "{name}: segment {number:,} holds a NUL character, which cannot be stored. Remove it.",
                name=name,
                number=number,
            )


def _store(stored: TranslationSet, system: System, by: User | None) -> None:
    name = system.name.strip()[:150]
    if not system.model and len(system.hypotheses) != stored.size:
        raise UserError(
            "{name} has {n:,} segments but the set has {m:,}.", name=name, n=len(system.hypotheses), m=stored.size
        )
    # One that was never judged, because its job failed or was cancelled, gives way.
    stored.outputs.filter(name=name, batch=None).delete()
    output = stored.outputs.filter(name=name).first()
    if output is None:
        output = SystemOutput(test_set=stored, name=name, hypotheses=list(system.hypotheses), model=system.model, by=by)
        audit.record(by=by, action="translations.added", study=stored.study, subject=name)
    elif output.model != system.model or (not system.model and output.hypotheses != list(system.hypotheses)):
        raise UserError(
            "This set already has other translations under the name “{name}”. Give the system a new name.", name=name
        )
    if system.preferences:
        output.scores = system.preferences.scores
        output.signatures["scores"] = system.preferences.scored_by
    output.save()
