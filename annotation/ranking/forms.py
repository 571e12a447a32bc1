from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.models.studies import Study
from annotation.ranking import choices
from mtbias.bengali.scorers import DEFAULT


def scorer_label(name: str) -> str:
    labels = {
        DEFAULT: _("Default: the lexicon, with model-written example sentences"),
        "lexicon": _("The lexicon alone"),
        choices.OUTSIDE: _("Scores that came with the items"),
    }
    return labels.get(name, name)


class ScorersForm(forms.Form):
    scorers = forms.MultipleChoiceField(
        label=gettext_lazy("Scorers"),
        help_text=gettext_lazy("Those that you tick count equally."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, study: Study, data: QueryDict | None) -> None:
        super().__init__(data, initial={"scorers": choices.chosen_scorers(study)})
        field = self.fields["scorers"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(name, scorer_label(name)) for name in choices.available_scorers(study)]
