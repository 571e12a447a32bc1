"""Making a study from a template, and publishing its design."""

import hashlib
import json
from itertools import chain, count

import regex
from django.db import transaction

from annotation import audit
from annotation.design.identity import History, Identities, christen, recognise
from annotation.design.parts import Design
from annotation.design.pooling import Asked, Pool
from annotation.models.accounts import User
from annotation.models.studies import Questionnaire, Role, Status, Study
from annotation.numbering import VERSIONS, next_number
from annotation.records.pooling import pool_of
from annotation.records.rebuilding import apply_design, count_again, shelve_gold
from annotation.studies.catalogue import template_design
from annotation.studies.wording import mark_shipped
from mtbias.errors import UserError
from mtbias.text.keys import matching_key

MOST_LABELS = 100
_SLUG = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,59}")


def free_slug(title: str) -> str:
    """A short name made of the title's words, which no study has yet."""
    # Django's slugify drops vowel signs, and so turns নারী (woman) into নর (man).
    stem = "-".join(regex.findall(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*", matching_key(title).lower()))[:50].rstrip("-")
    stem = stem or "study"
    taken = set(Study.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for slug in chain([stem], (f"{stem}-{number}" for number in count(2))) if slug not in taken)


def find_study(slug: str) -> Study:
    """For commands, which act as an admin."""
    if study := Study.objects.filter(slug=matching_key(slug)).first():
        return study
    raise UserError(f'There is no study named "{slug}". Make it with `uthan study create`.')


@transaction.atomic
def create_study(
    *,
    slug: str,
    template: str,
    title: str = "",
    labels_per_item: int = 3,
    practice: bool = True,
    design: Design | None = None,
    status: Status = Status.OPEN,
    by: User | None = None,
) -> Study:
    """A study with its first questionnaire published, from `design` if given and else from the template."""
    slug = matching_key(slug)
    if not _SLUG.fullmatch(slug):
        raise UserError("A study's short name is up to 60 letters, digits and hyphens, with no spaces.")
    if Study.objects.filter(slug=slug).exists():
        raise UserError("There is already a study named “{slug}”.", slug=slug)
    if not 1 <= labels_per_item <= MOST_LABELS:
        raise UserError("Labels per item must be from 1 to {most}.", most=MOST_LABELS)
    design = design or template_design(template)
    if not practice:
        design = design.model_copy(update={"story": (), "practice": ()})
    study = Study.objects.create(
        slug=slug, title=title[:200] or slug, template=template, labels_per_item=labels_per_item, status=status
    )
    if by:
        study.members.create(user=by, role=Role.OWNER)
    audit.record(by=by, action="study.created", study=study, subject=slug, template=template)
    publish_design(study=study, design=design, by=by)
    return study


@transaction.atomic
def publish_design(
    *, study: Study, design: Design, by: User | None = None, identities: Identities | None = None
) -> Questionnaire:
    """Freeze `design` as the study's next version, and bring gold, decisions and labels into its terms.

    Without `identities`, its questions and options are recognised by their names and wording.
    """
    study.version = Study.objects.select_for_update(no_key=True).get(pk=study.pk).version
    before = pool_of(study)
    if identities is None:
        identities = recognise(design, history_of(before))
    shelve_gold(study=study)
    study.version = next_number(study=study, series=VERSIONS, last=study.version)
    study.draft, study.draft_identities = None, {}
    study.save(update_fields=["version", "draft", "draft_identities"])
    content = design.model_dump(mode="json")
    questionnaire = study.questionnaires.create(
        version=study.version,
        content=content,
        digest=hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest(),
        identities=christen(design, identities, study.version),
    )
    mark_shipped(study=study, design=design)
    audit.record(by=by, action="questionnaire.published", study=study, subject=study.version)
    if before.first and _counting(before.first) != _counting(pool_of(study).first):
        count_again(study=study, by=by)
    else:
        apply_design(study=study)
    return questionnaire


def history_of(pool: Pool) -> History:
    return [(version.design, version.identities) for version in pool.versions.values()]


def _counting(first: Asked | None) -> object:
    """All that an item's label depends on in the design."""
    return first and (
        first.identity,
        first.unsure,
        first.found,
        {tuple(form.values.items()) for form in first.forms.values()},
    )
