"""Making a study from a template, and publishing its design."""

import hashlib
import json
from pathlib import Path

import regex
from django.db import transaction
from django.utils.translation import gettext as _

from annotation import audit
from annotation.models.accounts import User
from annotation.models.studies import Questionnaire, Role, Status, Study
from annotation.studies.design import Design, load_design
from mtbias.errors import UserError
from mtbias.text.keys import matching_key

TEMPLATES = Path(__file__).with_name("templates")
MOST_LABELS = 100
_SLUG = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,59}")


def template_names() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob("*.yaml"))


def template_design(name: str) -> Design:
    if name not in template_names():
        raise UserError(f'There is no template named "{name}". Choose one of: {", ".join(template_names())}.')
    return load_design((TEMPLATES / f"{name}.yaml").read_text(encoding="utf-8"))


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
        raise UserError(_("A study's short name is up to 60 letters, digits and hyphens, with no spaces."))
    if Study.objects.filter(slug=slug).exists():
        raise UserError(_("There is already a study named “%(slug)s”.") % {"slug": slug})
    if not 1 <= labels_per_item <= MOST_LABELS:
        raise UserError(_("Labels per item must be from 1 to %(most)d.") % {"most": MOST_LABELS})
    design = design or template_design(template)
    if not practice:
        design = design.model_copy(update={"story": (), "practice": ()})
    study = Study.objects.create(
        slug=slug, title=title or slug, template=template, labels_per_item=labels_per_item, status=status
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
    audit.record(by=by, action="questionnaire.published", study=study, subject=study.version)
    return study.questionnaires.create(version=study.version, content=content, digest=digest)
