"""Shipped wording is model-written, and is marked so until someone in the study approves or rewrites it."""

from collections.abc import Iterable, Iterator
from functools import cache

from django.db import transaction
from django.utils import timezone

from annotation import audit
from annotation.design.parts import Design
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.models.wording import ShippedWording
from annotation.studies.catalogue import template_design, template_names
from mtbias.text.keys import text_digest

Wording = dict[str, str]


def wording_by_part(design: Design) -> dict[str, list[Wording]]:
    """Everything that a participant reads or hears, in the order met."""
    consent = design.consent
    parts: dict[str, list[Wording | None]] = {
        "welcome": [design.welcome, design.warning],
        "consent": [consent.take_part, consent.record, consent.publish],
        "story": [scene.text for scene in design.story],
        "practice": [wording for example in design.practice for wording in (example.text, example.explanation)],
        "questions": [
            wording
            for question in design.questions
            for wording in (question.prompt, question.help, *(option.label for option in question.options))
        ],
        "guidelines": [design.guidelines],
        "phrases": list(design.phrases.values()),
    }
    return {part: [wording for wording in found if wording] for part, found in parts.items()}


def _keys(design: Design) -> Iterator[str]:
    for part in wording_by_part(design).values():
        for wording in part:
            yield from map(text_digest, wording.values())


@cache
def _shipped_keys() -> frozenset[str]:
    return frozenset(key for name in template_names() for key in _keys(template_design(name)))


def mark_shipped(*, study: Study, design: Design) -> None:
    """Known by the words themselves, so the mark follows them through a saved file into another study."""
    marks = [ShippedWording(study=study, key=key) for key in sorted(_shipped_keys().intersection(_keys(design)))]
    ShippedWording.objects.bulk_create(marks, ignore_conflicts=True)


def unapproved_keys(study: Study) -> set[str]:
    return set(study.shipped_wording.filter(approved_at=None).values_list("key", flat=True))


def approved_keys(study: Study) -> set[str]:
    return set(study.shipped_wording.exclude(approved_at=None).values_list("key", flat=True))


def keys_in(wordings: Iterable[Wording], language: str) -> set[str]:
    return {text_digest(wording[language]) for wording in wordings if language in wording}


def unapproved_consent(study: Study) -> list[str]:
    """The languages in which participants are now asked for consent in words that nobody has approved."""
    design, waiting = study.design, unapproved_keys(study)
    consent = wording_by_part(design)["consent"]
    return [language for language in design.languages if keys_in(consent, language) & waiting]


@transaction.atomic
def approve_wording(*, study: Study, keys: Iterable[str], subject: str, by: User | None) -> None:
    """`keys` are those of the words that `by` was shown, so that nothing is approved unread."""
    marks = [ShippedWording(study=study, key=key, approved_by=by, approved_at=timezone.now()) for key in sorted(keys)]
    ShippedWording.objects.bulk_create(
        marks, update_conflicts=True, unique_fields=["study", "key"], update_fields=["approved_by", "approved_at"]
    )
    audit.record(by=by, action="wording.approved", study=study, subject=subject)
