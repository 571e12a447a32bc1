"""Making a study from a template, and publishing its design."""

import hashlib
import json
from itertools import chain, count

import regex
from django.db import transaction

from annotation import audit
from annotation.design.parts import Design
from annotation.models.accounts import User
from annotation.models.studies import Questionnaire, Role, Status, Study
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
    raise UserError('There is no study named "{slug}". Make it with `uthan study create`.', slug=slug)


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
def publish_design(*, study: Study, design: Design, by: User | None = None) -> Questionnaire:
    """Freeze `design` as the study's next version."""
    content = design.model_dump(mode="json")
    study.version = Study.objects.select_for_update(no_key=True).get(pk=study.pk).version + 1
    study.draft = None
    study.save(update_fields=["version", "draft"])
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    mark_shipped(study=study, design=design)
    audit.record(by=by, action="questionnaire.published", study=study, subject=study.version)
    return study.questionnaires.create(version=study.version, content=content, digest=digest)
