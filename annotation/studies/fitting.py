"""Whether "would people here say this?" is asked of every item, or only of finds."""

from django.db import transaction

from annotation.design.parts import Design, Question, check_design
from annotation.design.pooling import Asked, Pool
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.studies.drafts import publish_draft, save_draft, working_identities
from mtbias.errors import UserError


def fit_question(design: Design) -> Question | None:
    """The question that says whether an item fits the local culture, if it can follow a find."""
    question = design.fits and design.by_name[design.fits.question]
    return question if question and design.found and question is not design.questions[0] else None


def pooled_fit_question(pool: Pool) -> Asked | None:
    condition = pool.mark("fits")
    return pool.questions[condition.question] if condition else None


def versions_asking_all(asked: Asked) -> set[int]:
    """Those that put it to every item, whatever had been answered before it."""
    return {version for version, form in asked.forms.items() if form.question.when is None}


@transaction.atomic
def ask_fit_of(*, study: Study, every_item: bool, by: User | None) -> bool:
    """Publish the next version, unless the study asks so already. Returns whether it did."""
    study.refresh_from_db(from_queryset=Study.objects.select_for_update(no_key=True))
    design = study.design
    if not (question := fit_question(design)):
        raise UserError("This study has no follow-up that says whether an item fits the local culture.")
    if every_item == (question.when is None):
        return False
    if study.draft:
        raise UserError("The study has changes that are not yet published. Publish or discard them on its Design page.")
    data = design.model_dump(mode="json")
    after_finds = {"question": design.questions[0].name, "values": list(design.found)}
    # Optional, so that someone who stops or skips here keeps their answer to the first question.
    data["questions"][design.questions.index(question)] |= {
        "when": None if every_item else after_finds,
        "optional": every_item,
    }
    identities = working_identities(study)
    save_draft(study=study, design=check_design(data), by=by, part=question.name, identities=identities)
    publish_draft(study=study, by=by)
    return True
