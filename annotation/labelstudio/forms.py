from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.models.studies import Study
from annotation.quality.filters import STATES
from annotation.web.translating import in_words
from mtbias.errors import UserError


class ServerForm(forms.Form):
    address = forms.CharField(label=_("Address"), help_text=_("Such as https://labels.example.org"), max_length=500)
    token = forms.CharField(
        label=_("Personal access token"),
        help_text=_("From Account & Settings in Label Studio. It is never shown again."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        required=False,
    )


class PushForm(forms.Form):
    limit = forms.IntegerField(label=_("Only the best (empty for all)"), min_value=1, max_value=10**9, required=False)
    source = forms.ChoiceField(label=_("Source"), required=False)
    state = forms.ChoiceField(
        label=_("Items"), choices={"": _("All")} | {name: state[0] for name, state in STATES.items()}, required=False
    )
    scores = forms.BooleanField(label=_("Send scores as predictions, which annotators can then see"), required=False)

    def __init__(self, data: Any, *, study: Study) -> None:
        super().__init__(data, prefix="push")
        names = study.sources.order_by("name").values_list("name", "name")
        self.fields["source"].choices = [("", _("All")), *names]  # type: ignore[attr-defined]


class ImportForm(forms.Form):
    project = forms.IntegerField(
        label=_("Project number"),
        help_text=_("It follows /projects/ in the project's address."),
        min_value=1,
        max_value=2**31,
        required=False,
    )
    file = forms.FileField(label=_("JSON export"), required=False)
    take_questions = forms.BooleanField(label=_("Make the project's questions this study's"), required=False)
    match = forms.CharField(
        label=_("Match its controls to this study's questions"),
        help_text=_("Where their names differ, like this: verdict=biased"),
        max_length=2000,
        required=False,
    )
    config = forms.CharField(
        label=_("The export's labelling config"),
        help_text=_("Without it, the questions are worked out from the annotations."),
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
        max_length=200_000,
        required=False,
    )

    def clean_match(self) -> dict[str, str]:
        from annotation.labelstudio.importing import parse_matches

        try:
            return parse_matches(self.cleaned_data["match"])
        except UserError as error:
            raise forms.ValidationError(in_words(error)) from None

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data.get("project")) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError(_("Give a project or a file, and not both."))
