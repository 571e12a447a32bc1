"""The forms for the optional background: whether phones ask it, and each part's list."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from annotation.design.background import background_of, options_ever
from annotation.design.parts import Design
from annotation.editor import edits
from annotation.editor.fields import WordingField
from annotation.editor.forms import PartForm
from annotation.editor.questions import BaseOptions, place_of, unused
from mtbias.errors import UserError
from mtbias.text.keys import search_key

MOST_OPTIONS = 80  # Bangladesh has 64 districts.


class AskingForm(PartForm):
    title, part = _("Background"), "asks_background"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "asks_background": forms.BooleanField(
                label=_("Ask people on their own phones"),
                help_text=_("Once, after their first item. They can decline each question, and change it later."),
                required=False,
            )
        }


class ChoiceForm(forms.Form):
    def __init__(self, *args: Any, languages: tuple[str, ...], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["label"] = WordingField(languages, label=_("On the button"), rows=1)
        self.summary = " · ".join(filter(None, map(self.initial.get("label", {}).get, languages)))


Choices = forms.formset_factory(
    ChoiceForm, BaseOptions, can_order=True, can_delete=True, max_num=MOST_OPTIONS, validate_max=True
)


class BackgroundForm(PartForm):
    title, part = _("A background question"), "background"
    template = "workspace/editor/background.html"

    def __init__(self, data: Any, design: Design, place: int | None = None) -> None:
        super().__init__(data, design, place)
        self.before = list(background_of(design).values())[place or 0]
        self.initial = self.before.model_dump(mode="json")

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "asked": forms.BooleanField(label=_("Ask it, at field sessions and on phones"), required=False),
            "label": WordingField(self.languages, label=_("Question"), rows=1),
        }

    @cached_property
    def options(self) -> Any:
        return Choices(
            self.data if self.is_bound else None,
            initial=self.initial["options"],
            prefix="options",
            form_kwargs={"languages": self.languages},
        )

    def apply(self) -> Design:
        label = self._with_unseen(self.cleaned_data["label"], self.initial["label"])
        part = {"name": self.before.name, "asked": self.cleaned_data["asked"], "label": label}
        return edits.put_background(self.design, part | {"options": self._options()})

    def _with_unseen(self, wording: dict[str, str], before: dict[str, str]) -> dict[str, str]:
        """The shipped words in other languages stay only while they still say the same."""
        seen = {code: text for code, text in before.items() if code in self.languages}
        return before if wording == seen else wording

    def _options(self) -> list[dict[str, Any]]:
        if not self.options.is_valid():
            raise UserError("One of the options needs mending.")
        rows = sorted(self.options.ordered_forms, key=place_of)
        ever = options_ever(self.before.name, [self.design, *self.published])
        taken = [row.initial["value"] for row in rows if row.initial]
        options = []
        for row in rows:
            label = self._with_unseen(row.cleaned_data["label"], row.initial.get("label", {}))
            taken.append(value := row.initial.get("value") or _value_for(label, ever, taken))
            options.append({"value": value, "label": label})
        return options


def _value_for(label: dict[str, str], ever: dict[str, dict[str, str]], taken: Sequence[str]) -> str:
    """An option that is put back gets its old value. No other does, since people may have chosen it."""
    words = {(code, search_key(text)) for code, text in label.items()}
    for value, before in ever.items():
        if value not in taken and words <= {(code, search_key(text)) for code, text in before.items()}:
            return value
    # A release's card shows the value, so it is made of the words.
    plain = search_key(label.get("en") or next(iter(label.values()))).translate(dict.fromkeys(map(ord, "|,;"), " "))
    word, used = "_".join(plain.split())[:36], {*ever, *taken}
    return word if word and word not in used else unused(f"{word}_", 2, used)
