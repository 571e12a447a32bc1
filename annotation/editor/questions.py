"""The form for one question, with its options."""

import math
import re
from collections.abc import Collection
from itertools import count
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from annotation.design import types
from annotation.design.identity import Identities, follow
from annotation.design.parts import RESERVED_NAMES, Design
from annotation.editor import edits
from annotation.editor.fields import ConditionField, PictureField, WordingField
from annotation.editor.forms import PartForm
from mtbias.errors import UserError

TYPES = {
    types.CHOICE.name: _("One choice"),
    types.MULTI.name: _("Several choices"),
    types.SCALE.name: _("A scale"),
    types.BEST_WORST.name: _("Best and worst of four"),
    types.PAIR.name: _("A choice between two"),
    types.SPANS.name: _("Tap the words"),
    types.TEXT.name: _("Write or say something"),
    types.CORRECT.name: _("Correct the text"),
}
MOST_OPTIONS = 30


class OptionForm(forms.Form):
    def __init__(self, *args: Any, languages: tuple[str, ...], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["label"] = WordingField(languages, label=_("On the button"), rows=1)

    picture = PictureField(required=False)
    value = forms.RegexField(
        r"^[^\s|,;]+$",
        label=_("In exports"),
        max_length=40,
        required=False,
        strip=True,
        error_messages={"invalid": _("Use no spaces, commas, semicolons or bars.")},
    )
    unsure = forms.BooleanField(label=_("Means “I can't tell”"), required=False)


class BaseOptions(forms.BaseFormSet):  # type: ignore[type-arg]
    def add_fields(self, form: forms.Form, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["ORDER"].label, form.fields["DELETE"].label = _("Position"), _("Remove")


Options = forms.formset_factory(
    OptionForm, BaseOptions, can_order=True, can_delete=True, max_num=MOST_OPTIONS, absolute_max=10 * MOST_OPTIONS
)


class QuestionForm(PartForm):
    title, part = _("A question"), "questions"
    template = "workspace/editor/question.html"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "type": forms.ChoiceField(label=_("Kind of question"), choices=TYPES),
            "prompt": WordingField(self.languages, label=_("Question")),
            "help": WordingField(
                self.languages, label=_("Help"), help_text=_("For someone who does not understand."), required=False
            ),
            "when": ConditionField(
                self.design,
                self.design.questions[: self.place],
                label=_("Ask it only after these answers"),
                help_text=_("With none ticked, it is always asked."),
            ),
            "optional": forms.BooleanField(label=_("May be left unanswered"), required=False),
            "voice": forms.BooleanField(label=_("May be said aloud"), required=False, initial=True),
            "name": forms.RegexField(
                r"^[a-z][a-z0-9_]*$",
                label=_("Column name in exports"),
                help_text=_("If you change it, you are asked on publishing whether the question is the same."),
                max_length=40,
                required=False,
                strip=True,
                error_messages={"invalid": _("Use small English letters, digits and _, like said_here.")},
            ),
        }

    @cached_property
    def options(self) -> Any:
        existing = self.initial.get("options", [])
        options = Options(
            self.data if self.is_bound else None,
            initial=existing,
            prefix="options",
            form_kwargs={"languages": self.languages},
        )
        options.extra = 1 if existing else 3
        return options

    def clean_name(self) -> str:
        taken = {*RESERVED_NAMES, *self.design.by_name} - {self.initial.get("name")}
        name: str = self.cleaned_data["name"]
        if name in taken:
            raise forms.ValidationError(_("This name is taken."))
        # A question that was renamed has left its old name in earlier exports.
        taken.update(*(design.by_name for design in self.published))
        return name or self.initial.get("name") or unused("question_", len(self.design.questions) + 1, taken)

    def apply(self) -> Design:
        options, self._renamed = self._options() if types.KINDS[self.cleaned_data["type"]].has_options else ([], {})
        return edits.put_question(self.design, self.place, self.cleaned_data | {"options": options}, self._renamed)

    def carry(self, identities: Identities, edited: Design) -> Identities:
        if self.place is None:
            return identities
        return follow(identities, self.design.questions[self.place], edited.questions[self.place], self._renamed)

    def _options(self) -> tuple[list[dict[str, Any]], dict[str, str]]:
        """The options, and the new value of each that was there before."""
        if not self.options.is_valid():
            raise UserError("One of the options needs mending.")
        rows = sorted(self.options.ordered_forms, key=place_of)
        taken = [row.cleaned_data["value"] for row in rows if row.cleaned_data["value"]]
        if len(rows) < 2:
            raise UserError("This kind of question needs at least two options.")
        if len(set(taken)) < len(taken):
            raise UserError("Two options are called the same in exports.")
        options, renamed = [], {}
        for position, row in enumerate(rows, 1):
            option = {name: row.cleaned_data[name] for name in ("value", "label", "picture", "unsure")}
            option["value"] = option["value"] or self._value_for(option["label"], position, taken)
            taken.append(option["value"])
            options.append(option)
            if before := row.initial.get("value"):
                renamed[before] = option["value"]
        return options, renamed

    def _value_for(self, label: dict[str, str], position: int, taken: Collection[str]) -> str:
        # Not one that another option ever had, so that a column of an export keeps one meaning.
        before = self.used.get(self.initial.get("name", ""), ())
        taken = {*taken, *before, *(option["value"] for option in self.initial.get("options", []))}
        word = "_".join(re.findall(r"[a-z0-9]+", label.get("en", "").lower()))[:40]
        if word and word not in taken and not types.KINDS[self.cleaned_data["type"]].ordered:
            return word
        return unused("", position, taken)


def place_of(row: Any) -> tuple[float, int]:
    """An option that was given another's position takes it, whichever way it moves."""
    given, had = row.cleaned_data["ORDER"], row["ORDER"].initial
    if given is None:
        return math.inf, 0
    return given, 0 if given == had else -1 if had is None or given < had else 1


def unused(stem: str, start: int, taken: Collection[Any]) -> str:
    return next(name for number in count(start) if (name := f"{stem}{number}") not in taken)
