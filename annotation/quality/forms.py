from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.models.items import Source
from annotation.models.quality import Selection
from annotation.models.studies import Study
from annotation.quality.sampling import LARGEST_SAMPLE


class SampleForm(forms.Form):
    sources = forms.ModelMultipleChoiceField(
        label=_("Sources"), queryset=Source.objects.none(), widget=forms.CheckboxSelectMultiple
    )
    selection = forms.ChoiceField(
        label=_("Which items"), choices=Selection.choices, initial=Selection.TOP, widget=forms.RadioSelect
    )
    size = forms.IntegerField(label=_("How many from each"), min_value=1, max_value=LARGEST_SAMPLE, initial=100)
    seed = forms.IntegerField(
        label=_("Seed"),
        help_text=_("For a random sample: the same seed always draws the same items."),
        min_value=0,
        max_value=2**31 - 1,
        initial=1,
    )

    def __init__(self, study: Study, data: Any = None) -> None:
        sources = study.sources.order_by("name")
        super().__init__(data, initial={"sources": sources})
        self.fields["sources"].queryset = sources  # type: ignore[attr-defined]


class LeaveOutForm(forms.Form):
    reason = forms.CharField(label=_("Reason, for the audit log"), max_length=200, required=False)
