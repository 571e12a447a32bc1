"""A study's own list of names. Masking uses it in every import and search, and so does the check before a release."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from annotation.models.masking import ListedName
from annotation.models.studies import Study
from mtbias.errors import UserError

MOST_NAMES = 10_000
_LONGEST = 200


def listed_names(study: Study) -> tuple[str, ...]:
    return tuple(study.listed_names.order_by("pk").values_list("name", flat=True))


def names_in(lines: Iterable[str]) -> list[str]:
    """Each name once. They may be on lines of their own, or have commas between them."""
    parts = (part for line in lines for part in line.replace("\0", "").replace("\n", ",").split(","))
    names = list(dict.fromkeys(filter(None, (" ".join(part.split()) for part in parts))))
    if len(names) > MOST_NAMES or any(len(name) > _LONGEST for name in names):
        raise UserError("A list can hold {n:,} names, of up to {m} letters each.", n=MOST_NAMES, m=_LONGEST)
    return names


@transaction.atomic
def change_names(*, study: Study, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
    study.listed_names.filter(name__in=list(remove)).delete()
    ListedName.objects.bulk_create(
        [ListedName(study=study, name=name) for name in names_in(add)], ignore_conflicts=True
    )


class MaskingForm(forms.Form):
    """What every page that brings texts in asks about them."""

    split = forms.ChoiceField(
        label=_("Make an item of"),
        required=False,
        choices=[("", _("Each text, whole")), ("sentences", _("Each sentence")), ("paragraphs", _("Each paragraph"))],
    )
    mask = forms.BooleanField(
        label=_("Mask profile links, handles, emails, phone and id numbers, and the names below"), required=False
    )
    names = forms.CharField(
        label=_("Names to mask"),
        help_text=_(
            "One on each line; it is found with any ending. Other names in running text are not found. The list is "
            "kept for this study, and is never released."
        ),
        required=False,
        widget=forms.Textarea({"rows": 3, "lang": "bn", "spellcheck": "false"}),
    )
    # The list as the page showed it, so that names which a colleague has added since are not taken off.
    names_shown = forms.CharField(required=False, widget=forms.HiddenInput)

    @staticmethod
    def names_of(study: Study) -> dict[str, Any]:
        """A study that has listed names wants them masked, so the tick starts on."""
        listed = "\n".join(listed_names(study))
        return {"names": listed, "names_shown": listed, "mask": bool(listed)}

    def keep_names(self, study: Study) -> None:
        now, before = (names_in([self.cleaned_data[field]]) for field in ("names", "names_shown"))
        added = sorted(set(now) - set(before), key=now.index)
        if added and not self.cleaned_data["mask"]:
            raise UserError("You have listed names, but masking is not ticked. Tick it, or take the names off.")
        change_names(study=study, add=added, remove=set(before) - set(now))
