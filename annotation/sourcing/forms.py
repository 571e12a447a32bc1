"""The form that starts a method."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from annotation.exchange.importing.names import MaskingForm
from annotation.installation import current_endpoint
from annotation.models.jobs import ACTIVE
from annotation.models.studies import Study
from annotation.ranking.choices import ALL, OUTSIDE, trained_scorers
from annotation.sourcing.allowed import allowed_models
from annotation.sourcing.fields import WORDING, choice_fields, setting_field
from annotation.sourcing.methods import STUDY, Method
from annotation.web.translating import in_words
from mtbias.bengali.methods.settings import ENDPOINT
from mtbias.bengali.scorers import NAMED
from mtbias.models.sizes import needs_of

_SHIPPED = ("", _("The shipped ones (model-written)"))
# For each kind of file: its label, what it should hold, and what can stand in for it.
_FILES: dict[str, tuple[Any, Any, list[tuple[str, Any]]]] = {
    "corpus": (_("Corpus"), _("Texts to search: a table, a text file, a document, or a ZIP of documents."), []),
    "originals": (_("Foreign set"), _("A table with the sentences, and any columns to sample by."), []),
    "labels": (_("Labels"), _("A table with texts and their labels."), [(STUDY, _("This study's labels"))]),
    "adjectives": (_("Adjectives"), _("One on each line."), [_SHIPPED]),
    "seeds": (
        _("Seeds"),
        _("Biased sentences, with or without a column named score."),
        [_SHIPPED, (STUDY, _("This study's biased items"))],
    ),
}
_IN_SIGHT = ("model", "scorer", "label_column", "strata", "language", "count", "scorer_name", "split", "mask", "names")


class MethodForm(MaskingForm):
    def __init__(self, *args: Any, study: Study, method: Method) -> None:
        super().__init__(*args)
        self.method = method
        self._kept = {str(file.pk): file for file in study.sourcing_files.order_by("-pk")}
        for role in method.files:
            self._add_file_fields(role)
        self._choices = ("text_column", *method.choices, *["corpus_column"] * method.trains, "source", "mask")
        if {"corpus", "originals"} & set(method.files):
            self._choices += ("id_column",)
        if "corpus" in method.files:
            self._choices += ("split",)
        else:
            del self.fields["split"]
        self.fields |= {name: field for name, field in choice_fields().items() if name in self._choices}
        self.fields |= {name: setting_field(name, info) for name, info in method.settings.model_fields.items()}
        self._offer_models()
        names = [*NAMED, *trained_scorers(study)]
        if "scorer" in method.choices:
            self.fields["scorer"] = forms.ChoiceField(label=_("Scorer"), choices=[(name, name) for name in names])
        in_training = study.jobs.filter(state__in=ACTIVE, lane__startswith="training:").values_list("params", flat=True)
        self._taken = {*names, ALL, OUTSIDE, ENDPOINT, *(params["scorer_name"] for params in in_training)}
        free = (name for number in count(1) if (name := f"{method.name}-{number}") not in self._taken)
        self.initial = {"scorer_name": next(free), "show_original": study.template == "translation-retention"}
        self.initial |= self.names_of(study)

    def _add_file_fields(self, role: str) -> None:
        label, help_text, stand_ins = _FILES[role]
        if role == "corpus" and self.method.trains:
            stand_ins = [("", _("None: only train"))]
        # With no stand-in, the first choice is empty so that no old file is used by oversight.
        choices = [*(stand_ins or [("", "—")]), *((key, file.name) for key, file in self._kept.items())]
        if stand_ins or self._kept:
            self.fields[role] = forms.ChoiceField(label=label, choices=choices, required=False)
            label = _("Or upload a file")
        self.fields[f"{role}_upload"] = forms.FileField(label=label, help_text=help_text, required=False)

    def _offer_models(self) -> None:
        models = [(name, name) for name in allowed_models()]
        if "translator" in self.fields:
            label, help_text = WORDING["translator"]
            choices = [("", _("None")), *models]
            self.fields["translator"] = forms.ChoiceField(
                label=label, help_text=help_text, choices=choices, required=False
            )
        if "model" in self.fields:
            published = self.fields["model"].initial
            if self.method.name == "generation" and (endpoint := current_endpoint()):
                models.insert(0, (ENDPOINT, _("The endpoint (%(model)s)") % {"model": endpoint.model}))
                published = ENDPOINT
            label, help_text = WORDING["model"]
            help_text = f"{help_text} {in_words(needs_of(published))}".strip()
            choices = [("", "—"), *models]
            self.fields["model"] = forms.ChoiceField(
                label=label, help_text=help_text, choices=choices, initial=published
            )
        self.lacks_models = "model" in self.fields and not models

    def clean_scorer_name(self) -> str:
        if (name := self.cleaned_data["scorer_name"]) in self._taken:
            raise forms.ValidationError(_("This study already has a scorer of that name."))
        return name

    def clean_strata(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["strata"].split(",") if name.strip()]

    def clean(self) -> None:
        first = self.method.files[0]
        if not _FILES[first][2] and first not in self.files_chosen() and f"{first}_upload" not in self.errors:
            self.add_error(f"{first}_upload", _("Choose a file."))

    def files_chosen(self) -> dict[str, Any]:
        values = self.cleaned_data
        chosen = {role: values.get(f"{role}_upload") or values.get(role) for role in self.method.files}
        return {role: self._kept.get(file, file) for role, file in chosen.items() if file}

    def settings_chosen(self) -> dict[str, Any]:
        return {name: value for name in self.method.settings.model_fields if (value := self.cleaned_data[name]) != ""}

    def choices_made(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self._choices}

    def file_groups(self) -> Iterator[list[BoundField]]:
        for role in self.method.files:
            yield [self[name] for name in (role, f"{role}_upload") if name in self.fields]

    def in_sight(self) -> list[BoundField]:
        names = [*_IN_SIGHT, *["source_language"] * (self.method.name == "translation")]
        return [self[name] for name in names if name in self.fields]

    def folded(self) -> list[BoundField]:
        shown = {field.name for fields in (*self.file_groups(), self.in_sight()) for field in fields}
        return [field for field in self.visible_fields() if field.name not in shown]
