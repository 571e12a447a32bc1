"""The forms that make a study and change its settings."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from annotation.design.files import read_design_file
from annotation.design.parts import Design
from annotation.studies.catalogue import templates
from annotation.studies.creating import MOST_LABELS
from annotation.studies.managing import GOLD_EVERY
from annotation.web.translating import in_words
from mtbias.errors import UserError


class DesignFileField(forms.FileField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.FileInput({"accept": ".yaml,.yml"}), **options)

    def clean(self, data: Any, initial: Any = None) -> Design | None:
        upload: UploadedFile | None = super().clean(data, initial)
        try:
            return read_design_file(upload) if upload else None
        except UserError as error:
            raise forms.ValidationError(in_words(error)) from None


def labels_per_item_field() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Labels per item"),
        help_text=_("How many different people should answer each item."),
        min_value=1,
        max_value=MOST_LABELS,
        initial=3,
    )


def _template_choices() -> list[tuple[str, str]]:
    card = '<span><strong>{}</strong> <span class="muted">{}</span></span>'
    return [(one.name, format_html(card, one.title, one.description)) for one in templates()]


class NewStudyForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    template = forms.ChoiceField(
        label=_("Start from"),
        choices=_template_choices,
        initial="bias-check",
        widget=forms.RadioSelect({"class": "choices"}),
    )
    labels_per_item = labels_per_item_field()
    practice = forms.BooleanField(label=_("Begin with the story and practice items"), required=False, initial=True)
    open_now = forms.BooleanField(
        label=_("Open it at once"),
        help_text=_("Otherwise it starts as a draft, and you open it when it is ready."),
        required=False,
    )
    slug = forms.CharField(
        label=_("Short name"),
        help_text=_("Used in addresses and commands. Left empty, it is made from the title."),
        max_length=60,
        required=False,
    )
    design = DesignFileField(
        label=_("Design file"),
        help_text=_("A design saved from another study. It takes the place of the template's."),
        required=False,
    )


class SettingsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    description = forms.CharField(
        label=_("Description"),
        help_text=_("What the study is for. Participants do not see it."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    labels_per_item = labels_per_item_field()
    extra_labels = forms.IntegerField(
        label=_("Extra labels where people disagree"),
        help_text=_("Two for each item and one more on a disagreement gives the majority of three for less work."),
        min_value=0,
        max_value=MOST_LABELS,
    )
    daily_cap = forms.IntegerField(
        label=_("Most items for one person in a day"),
        help_text=_("Leave it empty for no limit."),
        min_value=1,
        max_value=100_000,
        required=False,
    )
    warn_offensive = forms.BooleanField(label=_("Warn participants that some text may be offensive"), required=False)
    voiced_only = forms.BooleanField(
        label=_("Serve only items that have a recording"),
        help_text=_("For participants who cannot read. Record items on the Voices page."),
        required=False,
    )
    asks_limits = forms.BooleanField(
        label=_("Let each remote annotator leave out Latin letters or obscene text"), required=False
    )
    pass_mark = forms.IntegerField(label=_("Pass mark on the practice"), min_value=1, required=False)
    gold_every = forms.IntegerField(
        label=_("Deal a gold item about once in"),
        help_text=_("Gold items are not marked, and never affect pay. Leave it empty to deal them like any other."),
        min_value=GOLD_EVERY[0],
        max_value=GOLD_EVERY[1],
        required=False,
    )
    gold_feedback = forms.BooleanField(
        label=_("Show remote annotators a gold answer, and its explanation, after they have given theirs"),
        required=False,
    )

    def fit_to(self, design: Design) -> None:
        """Leave out what this design has no use for."""
        if design.practice:
            self.fields["pass_mark"].help_text = _(
                "How many of the %(n)d practice items a remote annotator must answer as you do, in one of two tries. "
                "Those already at work go on. Leave it empty to let everyone in."
            ) % {"n": len(design.practice)}
        else:
            del self.fields["pass_mark"]
        if not design.questions[0].kind.gives_labels:
            del self.fields["gold_every"], self.fields["gold_feedback"]
