"""The forms of the field session pages."""

from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from fieldstudy.fieldwork.codes import MOST_PHONES
from fieldstudy.fieldwork.material import say, shipped
from fieldstudy.fieldwork.models.sessions import FieldSession
from fieldstudy.fieldwork.runsheet import Step

MOST_PEOPLE = 300


def _count(label: Any, least: int, most: int, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, help_text=help_text)


class PlanForm(forms.ModelForm):
    people = _count(_("People expected"), 1, MOST_PEOPLE)
    phone_count = _count(_("Phones"), 1, MOST_PHONES)
    items_each = _count(_("Items for each person"), 1, 200)
    overlap = _count(_("People for each item"), 1, 20)
    shared_count = _count(_("Items that everyone answers"), 0, 50)

    class Meta:
        model = FieldSession
        fields = [
            *("place", "date", "facilitator", "dialect"),
            *("people", "phone_count", "items_each", "overlap", "shared_count"),
            *("with_latin", "with_obscene"),
        ]
        help_texts = {
            "with_latin": _(
                "Many people read only Bengali script, and phones cannot speak Banglish. "
                "An item with a recording is included anyway."
            ),
            "with_obscene": _(
                "Slurs and sexual words that the lexicon knows. It misses some, so read the pack before you go."
            ),
        }
        widgets = {"date": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}


class StepForm(forms.Form):
    position = forms.IntegerField(label=_("Order"), required=False)
    kind = forms.ChoiceField(label=_("Step"), required=False)
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=600, required=False)
    skit = forms.ChoiceField(label=_("Skit"), required=False)
    text = forms.CharField(
        label=_("Your own script or instructions"), max_length=8000, required=False, widget=forms.Textarea({"rows": 1})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, named in (("kind", shipped("run-sheet")["kinds"]), ("skit", shipped("skits"))):
            titles = [(key, say(one["title"], get_language())) for key, one in named.items()]
            self.fields[name].choices = [("", "–"), *titles]  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label


StepFormSet = forms.formset_factory(StepForm, extra=3, max_num=40, validate_max=True)


def steps_from(formset: Any) -> list[Step]:
    """A row with no step chosen is left out; one with no place in the order goes last."""
    rows = [form.cleaned_data for form in formset if form.cleaned_data.get("kind")]
    rows.sort(key=lambda row: (row["position"] is None, row["position"]))
    return [
        {"kind": row["kind"], "minutes": row["minutes"] or 10}
        | ({"skit": row["skit"]} if row["kind"] == "skit" and row["skit"] else {})
        | ({"text": row["text"]} if row["text"] else {})
        for row in rows
    ]


class PaperForm(forms.Form):
    people = _count(_("People on paper or ODK"), 1, MOST_PEOPLE)


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"))
