"""What to do next in a study that has no answers yet."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.models.studies import Study
from annotation.ranking.standings import current_ranking


@dataclass(frozen=True)
class Step:
    title: str
    help: str
    url: str
    done: bool


_OWN_STARTS: list[tuple[Callable[[Study], bool], object, object, str]] = []


def starts_with(title: object, help: object, page: str, *, when: Callable[[Study], bool]) -> None:
    """Register the page through which some studies get their items, in place of an import."""
    _OWN_STARTS.append((when, title, help, page))


def first_steps(study: Study, *, items_to_serve: int) -> list[Step]:
    def step(title: str, help: str, page: str, done: bool) -> Step:
        return Step(title, help, reverse(page, args=[study.slug]), done)

    has_items = study.items.exists()
    invite = step(_("Invite annotators"), _("They need only a link or a code, and any phone."), "invites", False)
    for applies, title, help, page in _OWN_STARTS:
        if applies(study):
            return [step(str(title), str(help), page, has_items), invite]
    add = step(_("Add items"), _("Upload a spreadsheet or a text file of sentences."), "import", has_items)
    if study.version and study.design.compares:
        help = _("A worker does this by itself, so that each text is shown equally often.")
        return [add, step(_("Make tuples"), help, "tuples", items_to_serve > 0), invite]
    help = _("A worker does this by itself, so that the likeliest items go to annotators first.")
    return [add, step(_("Rank them"), help, "ranking", current_ranking(study) is not None), invite]
