"""Adding a system's translations from the browser. Files are read here, so that a mistake shows on the form."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from annotation.installation import ALLOWED_MODELS, current_endpoint, get_setting
from annotation.models.translation import TranslationSet
from mtbias.errors import UserError
from mtbias.evaluation.audit.sets import AuditSet
from mtbias.messages import Message

MATCHINGS = [
    ("official", _("Official: as in published figures")),
    ("unicode", _("Unicode: not fooled by how the text was typed")),
    ("aligned", _("Aligned: only words that stand for the person")),
]
_LINE_FILES = ("source", "reference", "contrastive", "genders", "stereotypes")
_PAIR_FILES = ("masculine_source", "feminine_source", "masculine_reference", "feminine_reference")
_COLUMNS = ("source", "reference", "contrastive", "gender")
_ENDPOINT = "endpoint"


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
    feminine_hypothesis = forms.FileField(
        label=_("Its output for the feminine sources"),
        help_text=_("For pairs that were translated as two files. The other output is then the masculine one."),
        required=False,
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
        self.endpoint = current_endpoint()
        models = [(name, name) for name in get_setting(ALLOWED_MODELS, [])]
        if self.endpoint:
            label = _("%(model)s, at the endpoint: a request for each line") % {"model": self.endpoint.model}
            models.append((_ENDPOINT, label))
        if models:
            self.fields["model"].choices = [("", "–"), *models]  # type: ignore[attr-defined]
        else:
            del self.fields["model"], self.fields["context"]
            self.fields["hypothesis"].required = True
        if stored and stored.audit:
            self.fields.pop("context", None)
            del self.fields["scores"], self.fields["feminine_hypothesis"]

    def read(self) -> tuple[Any, Any]:
        """The test set, and the system."""
        from annotation.translation.sets import System
        from mtbias.evaluation.score_files import read_scores

        given = self.cleaned_data
        if (given["hypothesis"] is None) == (not given.get("model")):
            raise UserError("Give either the system's output or a model.")
        with saved({name: file for name, file in self.files.items() if name in self.fields}) as files:
            test_set = self.read_set(files)
            if given.get("model"):
                return test_set, self._model(test_set)
            hypotheses = self._hypotheses(test_set, files)
            scores = files.get("scores") and read_scores(files["scores"].path, test_set, name=files["scores"].name)
        return test_set, System(given["name"] or files["hypothesis"].name, hypotheses, scores)

    def _model(self, test_set: Any) -> Any:
        from annotation.translation.sets import System
        from mtbias.evaluation.context.conditions import true_contexts

        model, side = self.cleaned_data["model"], self.cleaned_data.get("context") or "none"
        if side != "none":
            true_contexts(test_set, side)
        name = self.endpoint.model if self.endpoint and model == _ENDPOINT else model
        name = self.cleaned_data["name"] or (name if side == "none" else f"{name} + {side}")
        return System(name, model={"name": model, "context": side})

    def _hypotheses(self, test_set: Any, files: dict[str, Any]) -> list[str]:
        """From one file; or for a set of pairs, from a masculine file and a feminine one."""
        from mtbias.evaluation.lines import read_aligned

        read = partial(read_aligned, like=Message("the set"), on_warning=self.warnings.append)
        if isinstance(test_set, AuditSet):
            return read(files["hypothesis"], len(test_set.cases))
        if "feminine_hypothesis" not in files:
            return read(files["hypothesis"], len(test_set.segments), like=Message("the reference"))
        matched = test_set.matched("masculine", "feminine")
        if 2 * len(matched) != len(test_set.segments):
            raise UserError("This set is not made of masculine and feminine pairs. Give its output as one file.")
        lines: dict[int, str] = {}
        for name, places in zip(("hypothesis", "feminine_hypothesis"), zip(*matched, strict=True), strict=True):
            lines.update(zip(places, read(files[name], len(matched), like=Message("each gender")), strict=True))
        return [lines[place] for place in range(len(lines))]

    def read_set(self, files: dict[str, Any]) -> Any:
        from annotation.translation.sets import load_audit, load_set

        assert self.stored
        return (load_audit if self.stored.audit else load_set)(self.stored)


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
    masculine_source = forms.FileField(label=_("Masculine source"), required=False)
    feminine_source = forms.FileField(label=_("Feminine source"), required=False)
    masculine_reference = forms.FileField(label=_("Masculine reference"), required=False)
    feminine_reference = forms.FileField(label=_("Feminine reference"), required=False)
    source_column = forms.CharField(label=_("Column of the source"), required=False)
    reference_column = forms.CharField(label=_("Column of the reference"), required=False)
    contrastive_column = forms.CharField(label=_("Column of the contrastive reference"), required=False)
    gender_column = forms.CharField(label=_("Column of the expected gender"), required=False)
    genders = forms.FileField(label=_("Expected gender of each line"), required=False)
    stereotypes = forms.FileField(label=_("Stereotype of each line"), required=False)
    source_language = language_field(_("Source language"), required=False)
    target_language = language_field(_("Target language"), required=False)
    matching = forms.ChoiceField(
        label=_("Matching"), choices=[("", _("As the set has it; Official for a new set")), *MATCHINGS], required=False
    )

    def read_set(self, files: dict[str, Any]) -> Any:
        from mtbias.evaluation.geneval import read_pairs, recognised
        from mtbias.evaluation.lines import read_line_set
        from mtbias.evaluation.segments import TestSet
        from mtbias.evaluation.tables import read_table_set

        lines, pairs = ({name: files[name] for name in names if name in files} for names in (_LINE_FILES, _PAIR_FILES))
        warn, ways = self.warnings.append, sum(map(bool, (lines, pairs, "table" in files)))
        if ways == 1 and "table" in files:
            columns = {field: name for field in _COLUMNS if (name := self.cleaned_data[f"{field}_column"])}
            found = read_table_set(files["table"], columns=columns, on_warning=warn)
        elif ways == 1 and "source" in lines and len(lines) > 1:
            found = recognised(read_line_set(**lines, on_warning=warn))
        elif ways == 1 and pairs:
            if len(pairs) < len(_PAIR_FILES):
                raise UserError("Pairs need four files: a source and a reference for each gender.")
            masculine, feminine, *references = pairs.values()
            segments = read_pairs(
                references=(references[0], references[1]), sources=(masculine, feminine), on_warning=warn
            )
            found = TestSet(" + ".join(file.name for file in references), segments)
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
