"""Changes to a design gather in a draft, which phones never see, until it is published as the next version."""

import hashlib
from collections.abc import Callable, Mapping
from functools import reduce

from django.db import transaction

from annotation import audit
from annotation.design.identity import Identities, forget, keys_of, recognise
from annotation.design.parts import Design
from annotation.models.accounts import User
from annotation.models.jobs import Job
from annotation.models.studies import Questionnaire, Study
from annotation.records.pooling import pool_of
from annotation.records.rebuilding import count_again
from annotation.studies.creating import history_of, publish_design
from annotation.studies.wording import mark_shipped
from mtbias.errors import UserError

_RESHAPING: list[Callable[..., None]] = []


class Overtaken(UserError):
    """Someone else changed the design first."""


def working_design(study: Study) -> Design:
    return Design.model_validate(study.draft) if study.draft else study.design


def fingerprint(design: Design) -> str:
    return hashlib.blake2b(repr(_sorted(design.model_dump(mode="json"))).encode(), digest_size=12).hexdigest()


def _sorted(value: object) -> object:
    """PostgreSQL does not keep the order of a JSON object's keys."""
    if isinstance(value, dict):
        return sorted((key, _sorted(inner)) for key, inner in value.items())
    return [_sorted(inner) for inner in value] if isinstance(value, list) else value


def _lock(study: Study, based_on: str | None) -> None:
    study.refresh_from_db(from_queryset=Study.objects.select_for_update(no_key=True))
    if based_on is not None and based_on != fingerprint(working_design(study)):
        raise Overtaken("The design was changed after you opened this page. Look at it again, then repeat this.")


def working_identities(study: Study) -> Identities:
    """Those of the working design's questions and options that have been published."""
    return study.draft_identities if study.draft else pool_of(study).versions[study.version].identities


@transaction.atomic
def save_draft(
    *,
    study: Study,
    design: Design,
    by: User | None,
    part: str = "",
    based_on: str | None = None,
    identities: Identities | None = None,
) -> None:
    """`based_on` is the fingerprint of the design that was edited, so that nobody overwrites a colleague unawares.

    Without `identities`, its questions and options are recognised by their names and wording.
    """
    _lock(study, based_on)
    if design == working_design(study):
        return
    if identities is None:
        identities = recognise(design, history_of(pool_of(study)), renamed=True)
    study.draft = None if design == study.design else design.model_dump(mode="json")
    study.draft_identities = {key: identities[key] for key in keys_of(design) if study.draft and key in identities}
    study.save(update_fields=["draft", "draft_identities"])
    mark_shipped(study=study, design=design)
    audit.record(by=by, action="design.edited" if study.draft else "design.discarded", study=study, subject=part)


def discard_draft(*, study: Study, by: User | None, based_on: str | None = None) -> None:
    save_draft(study=study, design=study.design, by=by, based_on=based_on)


def publish_draft(
    *, study: Study, by: User | None, based_on: str | None = None, same: Mapping[str, bool] | None = None
) -> Questionnaire:
    """`same` says, by name, whether a question means what it did. One that does not starts with no answers.

    Where it is silent, a question is the same unless it has been given another name.
    """
    with transaction.atomic():
        _lock(study, based_on)
        if not study.draft:
            raise UserError("There are no changes to publish.")
        before, design = study.design, working_design(study)
        check_compatible(study, design)
        said = dict.fromkeys(renamed_questions(study), False) | dict(same or {})
        identities = reduce(forget, [name for name in said if not said[name]], study.draft_identities)
        questionnaire = publish_design(study=study, design=design, by=by, identities=identities)
    if design.tuple_size != before.tuple_size:
        for step in _RESHAPING:
            step(study=study)
    return questionnaire


def renamed_questions(study: Study) -> list[str]:
    """Those of the draft that have never been published under their present names."""
    named = {pair for version in pool_of(study).versions.values() for pair in version.identities.items()}
    known = study.draft_identities
    return [name for name in working_design(study).by_name if name in known and (name, known[name]) not in named]


def on_reshaping(step: Callable[..., None]) -> Callable[..., None]:
    """Register what to do with a `study` once the number of texts in its items has changed."""
    _RESHAPING.append(step)
    return step


@transaction.atomic
def set_aside(*, study: Study, version: int, aside: bool, by: User | None) -> Job | None:
    """Keep a version's answers out of labels and figures, or bring them back. Returns the job that recounts, if any."""
    _lock(study, None)
    if aside and version == study.version:
        raise UserError("The version in use cannot be set aside. Publish the next one first.")
    if not study.questionnaires.filter(version=version).exists():
        raise UserError("This study has no questionnaire version {version}.", version=version)
    if not study.questionnaires.filter(version=version, set_aside=not aside).update(set_aside=aside):
        return None
    audit.record(by=by, action="version.set_aside" if aside else "version.brought_back", study=study, subject=version)
    return count_again(study=study, by=by)


def check_compatible(study: Study, design: Design) -> None:
    """A name is a column in exports and in sheets that people have printed, so it keeps to one kind of answer."""
    if len({question.kind.texts for question in design.questions} - {0}) > 1:
        raise UserError("An item shows four texts or two, so a study cannot have both best-worst and pair questions.")
    # A phone with no signal may hold answers that have not arrived.
    if not (study.answers.exists() or study.phones.exists()):
        return
    if design.tuple_size != study.design.tuple_size:
        raise UserError("People have joined, so the number of texts in an item cannot change. Make a new study.")
    for version, earlier in pool_of(study).designs.items():
        for question in design.questions:
            if earlier.by_name.get(question.name, question).type != question.type:
                raise UserError(
                    "“{name}” was another kind of question in version {version}. Give it a new name.",
                    name=question.name,
                    version=version,
                )
