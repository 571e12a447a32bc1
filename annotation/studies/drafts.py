"""Changes to a design gather in a draft, which phones never see, until it is published as the next version."""

import hashlib

from django.db import transaction
from django.utils.translation import gettext as _

from annotation import audit
from annotation.design.parts import Design
from annotation.jobs.queueing import start_job
from annotation.models.accounts import User
from annotation.models.studies import Questionnaire, Study
from annotation.records.delivery import designs_of
from annotation.studies.creating import publish_design
from annotation.studies.wording import mark_shipped
from annotation.tuples.making import SIZES, reshape_items, tuple_size
from mtbias.errors import UserError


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


@transaction.atomic
def save_draft(*, study: Study, design: Design, by: User | None, part: str = "", based_on: str | None = None) -> None:
    """`based_on` is the fingerprint of the design that was edited, so that nobody overwrites a colleague unawares."""
    _lock(study, based_on)
    if design == working_design(study):
        return
    study.draft = None if design == study.design else design.model_dump(mode="json")
    study.save(update_fields=["draft"])
    mark_shipped(study=study, design=design)
    audit.record(by=by, action="design.edited" if study.draft else "design.discarded", study=study, subject=part)


def discard_draft(*, study: Study, by: User | None, based_on: str | None = None) -> None:
    save_draft(study=study, design=study.design, by=by, based_on=based_on)


def publish_draft(*, study: Study, by: User | None, based_on: str | None = None) -> Questionnaire:
    with transaction.atomic():
        _lock(study, based_on)
        if not study.draft:
            raise UserError("There are no changes to publish.")
        before, design = study.design, working_design(study)
        check_compatible(study, design)
        questionnaire = publish_design(study=study, design=design, by=by)
        old, new = before.questions[0], design.questions[0]
        if (old.name, old.unsure_values) != (new.name, new.unsure_values) and study.answers.exists():
            start_job(kind="recount", study=study, by=by)
    if tuple_size(design) != tuple_size(before):
        reshape_items(study=study)
    return questionnaire


def check_compatible(study: Study, design: Design) -> None:
    """Answers are pooled across versions by question name, so a name must go on meaning one kind of answer."""
    if len({question.type for question in design.questions} & SIZES.keys()) > 1:
        raise UserError("An item shows four texts or two, so a study cannot have both best-worst and pair questions.")
    # A phone with no signal may hold answers that have not arrived.
    if not (study.answers.exists() or study.phones.exists()):
        return
    if tuple_size(design) != tuple_size(study.design):
        raise UserError("People have joined, so the number of texts in an item cannot change. Make a new study.")
    for version, earlier in designs_of(study).items():
        for question in design.questions:
            if earlier.by_name.get(question.name, question).type != question.type:
                said = _("“%(name)s” was another kind of question in version %(version)d. Give it a new name.")
                raise UserError(said % {"name": question.name, "version": version})
