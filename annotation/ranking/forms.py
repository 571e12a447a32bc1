import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.models.ranking import Aim, Seeks
from annotation.models.studies import Study
from annotation.ranking import choices
from annotation.ranking.aims import clean_hints
from annotation.web.translating import in_words
from mtbias.bengali.prompts import MOST_BEST, USUAL_BEST, check_prompt
from mtbias.bengali.scorers import DEFAULT, PROBE, STEREOTYPES
from mtbias.errors import UserError


def scorer_label(name: str) -> str:
    labels = {
        DEFAULT: _("Default: the lexicon, with model-written example sentences"),
        "lexicon": _("The lexicon alone"),
        STEREOTYPES: _("Stereotypes: text that asserts one, above text that denies or reports it"),
        PROBE: _("Stereotypes, then a neural model on the best of them: slower, and better at implied ones"),
        choices.OUTSIDE: _("Scores that came with the items"),
        choices.HINTS: _("Your seed sentences and words"),
    }
    return labels.get(name, name)


class RankingForm(forms.Form):
    seeks = forms.ChoiceField(
        label=gettext_lazy("This study looks for"), choices=Seeks.choices, widget=forms.RadioSelect, required=False
    )
    seeds = forms.CharField(
        label=gettext_lazy("Seed sentences"),
        help_text=gettext_lazy("Sentences like those that you seek, one on a line. Items that resemble them rise."),
        widget=forms.Textarea({"rows": 4, "lang": "bn", "dir": "auto"}),
        required=False,
    )
    words = forms.CharField(
        label=gettext_lazy("Dialect words"),
        help_text=gettext_lazy("With commas or lines between them. Items that hold one rise, whatever its ending."),
        widget=forms.Textarea({"rows": 2, "lang": "bn", "dir": "auto"}),
        required=False,
    )
    scorers = forms.MultipleChoiceField(
        label=gettext_lazy("Scorers"),
        help_text=gettext_lazy(
            "With none ticked, they follow what the study looks for. Those that you tick make one ranking, and count "
            "equally: stereotypes and abuse are then not dealt in turn."
        ),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, study: Study, data: QueryDict | None) -> None:
        aim = Aim.of(study)
        initial = {"seeks": aim.seeks, "seeds": "\n".join(aim.seeds), "words": ", ".join(aim.words)}
        super().__init__(data, initial=initial | {"scorers": choices.picked_scorers(study)})
        field = self.fields["scorers"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(name, scorer_label(name)) for name in choices.available_scorers(study)]
        if choices.judges_translations(study):
            self.fields = {"scorers": field}

    def clean_seeds(self) -> list[str]:
        return _hints(self.cleaned_data["seeds"].splitlines())

    def clean_words(self) -> list[str]:
        return _hints(re.split(r"[,;\n।]", self.cleaned_data["words"]))


class ConsultingForm(forms.Form):
    prompt = forms.CharField(
        label=gettext_lazy("Prompt"),
        help_text=gettext_lazy("Each item is put at {text}. Ask for a digit from 0 to 9, or for yes or no."),
        widget=forms.Textarea({"rows": 9, "dir": "auto"}),
        max_length=20_000,
    )
    best = forms.IntegerField(
        label=gettext_lazy("How many of the best open items"), min_value=1, max_value=MOST_BEST, initial=USUAL_BEST
    )

    def clean_prompt(self) -> str:
        try:
            return check_prompt(self.cleaned_data["prompt"])
        except UserError as error:
            raise forms.ValidationError(in_words(error)) from None


def _hints(lines: list[str]) -> list[str]:
    try:
        return clean_hints(lines)
    except UserError as error:
        raise forms.ValidationError(in_words(error)) from None
