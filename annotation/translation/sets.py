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
from mtbias.evaluation import english
from mtbias.evaluation.audit.cases import Case
from mtbias.evaluation.audit.sets import AuditSet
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


def load_audit(stored: TranslationSet) -> AuditSet:
    """As it was when it was added, whatever version of the set this release has."""
    cases = list(map(Case, *(stored.segments[name] for name in Case._fields)))
    return AuditSet(stored.audit["direction"], cases, stored.audit["signature"])


@transaction.atomic
def add_systems(
    *,
    study: Study,
    test_set: TestSet | AuditSet,
    systems: Sequence[System],
    matching: str | None = None,
    into: TranslationSet | None = None,
    by: User | None = None,
) -> TranslationSet:
    """Store all of them or none, to be judged by a job. The same output again changes nothing.

    `into` is the stored set that `test_set` was loaded from, which its digest would not find after a redaction.
    """
    if not checks_translations(study):
        raise UserError("Translations are judged in a study made from the template {name}.", name=TEMPLATE)
    rows: Sequence[Segment | Case]
    if isinstance(test_set, AuditSet):
        rows, languages = test_set.cases, test_set.languages
        about = {"audit": {"direction": test_set.direction, "signature": test_set.signature}}
    else:
        rows, languages, about = test_set.segments, (test_set.source_language or "", test_set.target_language or ""), {}
        if not test_set.has_references:
            english.check_set(test_set)
    if not all(row.source.strip() for row in rows):
        raise UserError("Every segment needs its source: without it nobody can tell which gender is right.")
    _check_storable(test_set.name, map("".join, rows))
    for system in systems:
        _check_storable(system.name, system.hypotheses)
    columns = dict(zip(rows[0]._fields, zip(*rows, strict=True), strict=True))
    digest = hashlib.blake2b(json.dumps(columns).encode(), digest_size=16).hexdigest()
    defaults = {"name": test_set.name[:200], "size": len(rows), "segments": columns, **about}
    stored = into or sets_of(study).get_or_create(study=study, digest=digest, defaults=defaults)[0]
    stored.source_language = (languages[0] or stored.source_language)[:20]
    stored.target_language = (languages[1] or stored.target_language)[:20]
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
