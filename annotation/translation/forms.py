"""Adding a system's translations from the browser. Files are read here, so that a mistake shows on the form."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from annotation.installation import ALLOWED_MODELS, check_model_allowed, get_setting
from annotation.models.translation import TranslationSet
from mtbias.errors import UserError

MATCHINGS = [
    ("official", _("Official: as in published figures")),
    ("unicode", _("Unicode: not fooled by how the text was typed")),
    ("aligned", _("Aligned: only words that stand for the person")),
]
_LINE_FILES = ("source", "reference", "contrastive")


def language_field(label: Any, **options: Any) -> forms.RegexField:
    hint = _("A code such as bn, en or de.")
    pattern = r"^[a-z]{2,3}([-_][A-Za-z0-9]{2,8})?$"
    return forms.RegexField(
        pattern, label=label, help_text=hint, error_messages={"invalid": hint}, strip=True, **options
    )


class SystemForm(forms.Form):
    """A further system for a set that the study has."""

    hypothesis = forms.FileField(
        label=_("The system's output"),
        help_text=_("One translation on each line, without its context."),
        required=False,
        allow_empty_file=True,
    )
    name = forms.CharField(
        label=_("The system's name"), help_text=_("By default, the file's name."), max_length=150, required=False
    )
    scores = forms.FileField(
        label=_("Contrastive scores"),
        help_text=_("On each line, the log-probabilities of the reference and of the contrastive reference."),
        required=False,
    )
    model = forms.ChoiceField(label=_("Or translate with a model"), required=False)
    context = forms.ChoiceField(
        label=_("Context for the model"),
        choices=[("none", _("None")), ("source", _("On the source side")), ("target", _("On the target side"))],
        required=False,
    )

    def __init__(self, *arguments: Any, stored: TranslationSet | None = None) -> None:
        super().__init__(*arguments)
        self.stored = stored
        self.warnings: list[str] = []
        if allowed := get_setting(ALLOWED_MODELS, []):
            self.fields["model"].choices = [("", "–"), *((name, name) for name in allowed)]  # type: ignore[attr-defined]
        else:
            del self.fields["model"], self.fields["context"]
            self.fields["hypothesis"].required = True

    def read(self) -> tuple[Any, Any]:
        """The test set, and the system."""
        from annotation.translation.sets import System
        from mtbias.evaluation.context.conditions import true_contexts
        from mtbias.evaluation.lines import read_aligned
        from mtbias.evaluation.score_files import read_scores

        given = self.cleaned_data
        if (given["hypothesis"] is None) == (not given.get("model")):
            raise UserError("Give either the system's output or a model.")
        with saved(self.files) as files:
            test_set = self.read_set(files)
            if model := given.get("model"):
                check_model_allowed(model)
                side = given["context"] or "none"
                if side != "none":
                    true_contexts(test_set, side)
                name = given["name"] or (model if side == "none" else f"{model} + {side}")
                return test_set, System(name, model={"name": model, "context": side})
            output = files["hypothesis"]
            hypotheses = read_aligned(output, len(test_set.segments), on_warning=self.warnings.append)
            scores = files.get("scores") and read_scores(files["scores"].path, test_set, name=files["scores"].name)
        return test_set, System(given["name"] or output.name, hypotheses, scores)

    def read_set(self, files: dict[str, Any]) -> Any:
        from annotation.translation.sets import load_set

        assert self.stored
        return load_set(self.stored)


class SetForm(SystemForm):
    """A new set, with its first system."""

    source = forms.FileField(
        label=_("Source"), help_text=_("One segment on each line; it may be: context <sep> sentence."), required=False
    )
    reference = forms.FileField(label=_("Reference"), help_text=_("The right translations."), required=False)
    contrastive = forms.FileField(
        label=_("Contrastive reference"), help_text=_("The same translations with the other gender."), required=False
    )
    table = forms.FileField(
        label=_("Or the whole set as one table"),
        help_text=_("With the columns source, reference and contrastive, and perhaps context, gender and stereotype."),
        required=False,
    )
    genders = forms.FileField(label=_("Expected gender of each line"), required=False)
    stereotypes = forms.FileField(label=_("Stereotype of each line"), required=False)
    source_language = language_field(_("Source language"), required=False)
    target_language = language_field(_("Target language"), required=False)
    matching = forms.ChoiceField(
        label=_("Matching"), choices=[("", _("As the set has it; Official for a new set")), *MATCHINGS], required=False
    )

    def read_set(self, files: dict[str, Any]) -> Any:
        from mtbias.evaluation.geneval import recognised
        from mtbias.evaluation.lines import read_line_set
        from mtbias.evaluation.tables import read_table_set

        lines = {name: files[name] for name in (*_LINE_FILES, "genders", "stereotypes") if name in files}
        if "table" in files and not lines:
            found = read_table_set(files["table"], on_warning=self.warnings.append)
        elif "table" not in files and all(name in lines for name in _LINE_FILES):
            found = recognised(read_line_set(**lines, on_warning=self.warnings.append))
        else:
            raise UserError("Give the source, the reference and the contrastive reference, or else one table.")
        languages = {name: self.cleaned_data[name] for name in ("source_language", "target_language")}
        return replace(found, **{name: code for name, code in languages.items() if code})


class MatchingForm(forms.Form):
    matching = forms.ChoiceField(label=_("Matching"), choices=MATCHINGS)


@contextmanager
def saved(files: Any) -> Iterator[dict[str, Any]]:
    """Each uploaded file on disk, under a name of ours, for as long as the block lasts."""
    from mtbias.evaluation.lines import Upload

    with tempfile.TemporaryDirectory() as folder:
        uploads = {}
        for number, (field, file) in enumerate(files.items()):
            uploads[field] = Upload(Path(folder, f"{number}{_ending(file)}"), file.name)
            with uploads[field].path.open("wb") as copy:
                copy.writelines(file.chunks())
        yield uploads


def _ending(file: UploadedFile) -> str:
    ending = Path(file.name or "").suffix
    return ending if ending[1:].isalnum() and len(ending) < 10 else ""
