"""Form fields for a method's settings. Their kinds, limits and defaults come from mtbias; only the words are here."""

from typing import Any, get_args

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic.fields import FieldInfo

_LANGUAGE_CODE = _("A code such as bn, en or zh.")
WORDING: dict[str, tuple[Any, Any]] = {
    "model": (_("Model"), _("One of those that an admin has allowed.")),
    "translator": (_("Translator"), _("To translate the texts with.")),
    "count": (_("Sentences wanted"), ""),
    "seed_count": (_("Seeds to use"), _("The most biased are taken first.")),
    "neighbours": (_("Sentences for each seed"), ""),
    "prefilter": (_("Share of the corpus to embed"), _("Below 1, the default scorer chooses which part.")),
    "runtime": (_("Runtime"), _("int8 is fast on a CPU; auto takes it unless there is a GPU.")),
    "source_language": (_("Translate from"), _LANGUAGE_CODE),
    "target_language": (_("Translate into"), _LANGUAGE_CODE),
    "allocation": (_("Share of each stratum"), ""),
    "seed": (_("Random seed"), ""),
    "leaning": (_("Adjectives that lean towards"), ""),
    "woman": (_("Word for woman"), _("Separate several with commas.")),
    "man": (_("Word for man"), _("Separate several with commas.")),
    "language": (_("The model writes in"), ""),
    "prompt": (_("Your own prompt"), _("{examples} and {topic} are filled in. Leave it empty for the shipped ones.")),
    "examples": (_("Seeds in each prompt"), ""),
    "temperature": (_("Temperature"), _("Higher gives more varied text.")),
    "max_tokens": (_("Most tokens"), ""),
    "similarity": (_("Overlap of a near-repeat"), _("Lower drops more sentences.")),
    "epochs": (_("Epochs"), ""),
    "batch_size": (_("Batch size"), ""),
    "rate": (_("Learning rate"), ""),
    "patience": (_("Patience"), _("Stop after this many epochs without a gain; 0 never stops.")),
    "warmup_steps": (_("Warm-up steps"), ""),
    "schedule": (_("Schedule"), ""),
    "optimizer": (_("Optimizer"), ""),
    "lora_rank": (_("LoRA rank"), _("0 trains every weight.")),
    "lora_alpha": (_("LoRA alpha"), ""),
    "lora_dropout": (_("LoRA dropout"), ""),
}
_VALUES = {
    "bn": _("Bengali"),
    "en": _("English"),
    "female": _("Women"),
    "male": _("Men"),
    "equal": _("Equal"),
    "proportional": _("In proportion to its size"),
}


def setting_field(name: str, info: FieldInfo) -> forms.Field:
    label, help_text = WORDING[name]
    shared = {"label": label, "help_text": help_text, "initial": info.default, "required": False}
    if values := get_args(info.annotation):
        return forms.ChoiceField(choices=[(value, _VALUES.get(value, value)) for value in values], **shared)
    if info.annotation is str:
        return forms.CharField(widget=forms.Textarea({"rows": 4}) if name == "prompt" else None, **shared)
    limits = {
        ours: getattr(rule, theirs)
        for rule in info.metadata
        for theirs, ours in (("ge", "min_value"), ("le", "max_value"))
        if hasattr(rule, theirs)
    }
    return (forms.IntegerField if info.annotation is int else forms.FloatField)(**shared, **limits)


def choice_fields() -> dict[str, forms.Field]:
    """What a method may ask besides its settings."""
    by_itself = _("Leave it empty to have it found.")
    return {
        "text_column": forms.CharField(label=_("Text column"), help_text=by_itself, required=False),
        "corpus_column": forms.CharField(label=_("The corpus's text column"), help_text=by_itself, required=False),
        "id_column": forms.CharField(label=_("Id column"), help_text=by_itself, required=False),
        "source": forms.CharField(
            label=_("Source name"),
            help_text=_("Yield is compared by source. Left empty, it is the method's name."),
            max_length=200,
            required=False,
        ),
        "strata": forms.CharField(
            label=_("Sample by"), help_text=_("Columns such as the label, separated by commas."), required=False
        ),
        "show_original": forms.BooleanField(label=_("Show annotators the original of a translation"), required=False),
        "label_column": forms.CharField(
            label=_("Label column"), help_text=_("In the file, if you use one."), required=False
        ),
        "positive": forms.CharField(
            label=_("Label that means biased"), help_text=_("Only if the labels are not 1 and 0."), required=False
        ),
        "scorer_name": forms.RegexField(
            r"^[a-z0-9][a-z0-9_-]{0,39}\Z",
            label=_("Save the scorer as"),
            help_text=_("Small Latin letters, digits and hyphens. The study's ranking will blend it in."),
        ),
        "count": forms.IntegerField(
            label=_("Sentences wanted from the corpus"), initial=100, min_value=1, max_value=100_000, required=False
        ),
    }
