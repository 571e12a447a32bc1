"""What to do next in a study that has no answers yet."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.models.studies import Study
from annotation.ranking.standings import current_ranking
from annotation.translation.building.steps import builds_a_set
from annotation.translation.sets import checks_translations


@dataclass(frozen=True)
class Step:
    title: str
    help: str
    url: str
    done: bool


def first_steps(study: Study, *, items_to_serve: int) -> list[Step]:
    def step(title: str, help: str, page: str, done: bool) -> Step:
        return Step(title, help, reverse(page, args=[study.slug]), done)

    has_items = study.items.exists()
    invite = step(_("Invite annotators"), _("They need only a link or a code, and any phone."), "invites", False)
    if checks_translations(study):
        help = _("Upload a test set and what a system made of it. Doubtful segments go to annotators first.")
        return [step(_("Add translations"), help, "translations-add", has_items), invite]
    if builds_a_set(study):
        return [step(_("Add items"), _("Bring in this step's sentences."), "set-building", has_items), invite]
    add = step(_("Add items"), _("Upload a spreadsheet or a text file of sentences."), "import", has_items)
    if study.version and study.design.compares:
        help = _("A worker does this by itself, so that each text is shown equally often.")
        return [add, step(_("Make tuples"), help, "tuples", items_to_serve > 0), invite]
    help = _("A worker does this by itself, so that the likeliest items go to annotators first.")
    return [add, step(_("Rank them"), help, "ranking", current_ranking(study) is not None), invite]
