from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from annotation.design.pooling import Asked
from annotation.items.editing import LONGEST_TEXT
from annotation.mending.actions import MOST_MORE


class TextField(forms.CharField):
    """Browsers send every line break as two characters, which would make each look like an edit."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(
            max_length=2 * LONGEST_TEXT, strip=False, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _ask_again() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Ask again"),
        help_text=_("Tick it if the meaning changes. Answers so far are then kept, and no longer count."),
        required=False,
    )


class WordsForm(forms.Form):
    text = TextField(4, label=_("Text"))
    context = TextField(2, label=_("Context"), required=False)
    ask_again = _ask_again()


class ReplaceForm(forms.Form):
    words = forms.CharField(label=_("Find"), max_length=2000)
    replacement = forms.CharField(label=_("Replace with"), max_length=2000, required=False)
    ask_again = _ask_again()


class EraseForm(forms.Form):
    words = TextField(3, label=_("Words to erase"), help_text=_("One name, number or phrase on each line."))
    ask_again = _ask_again()


class MoreForm(forms.Form):
    people = forms.IntegerField(
        label=_("More people to ask"),
        help_text=_("0 goes back to the study's own goal."),
        min_value=0,
        max_value=MOST_MORE,
        initial=1,
    )


class GoldForm(forms.Form):
    def __init__(self, *args: Any, asked: Asked, gold: str = "", explanation: str | None = None) -> None:
        """Only one item's form has an `explanation`."""
        super().__init__(*args)
        self._kind = asked.kind
        choices = [(value, asked.say(value, get_language())) for value in asked.values]
        shared: dict[str, Any] = {"label": _("Gold answer"), "required": False}
        if asked.kind.several:
            self.fields["gold"] = forms.MultipleChoiceField(
                choices=choices, initial=asked.kind.picks(gold), widget=forms.CheckboxSelectMultiple, **shared
            )
        else:
            self.fields["gold"] = forms.ChoiceField(choices=[("", _("None")), *choices], initial=gold, **shared)
        if explanation is not None:
            self.fields["explanation"] = TextField(
                2,
                label=_("Explanation"),
                help_text=_("Annotators read it, if the study gives feedback. Write it in their language."),
                initial=explanation,
                required=False,
            )

    @property
    def vote(self) -> str:
        return self._kind.vote(self.cleaned_data["gold"]) if self.cleaned_data["gold"] else ""
