"""Rewording the phone's own phrases, one language at a time."""

from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotation.design.parts import Design
from annotation.design.phrases import built_in_phrases, phrases_of
from annotation.editor import edits

NUMBER = "{n}"


def shipped_phrases(design: Design) -> dict[str, dict[str, str]]:
    return phrases_of(design.model_copy(update={"phrases": {}}))


class PhrasesForm(forms.Form):
    def __init__(self, data: Any, design: Design, language: str) -> None:
        ours = {name: wording.get(language) for name, wording in design.phrases.items()}
        super().__init__(data, initial=ours)
        self.design, self.language, self.shipped = design, language, shipped_phrases(design)
        for name, wording in self.shipped.items():
            box = forms.Textarea({"lang": language, "dir": "auto", "rows": 1, "cols": 20})
            label = design.say(wording, language)
            self.fields[name] = forms.CharField(label=label, max_length=4000, required=False, widget=box)

    def rows(self) -> list[dict[str, Any]]:
        """Each field, with what its phrase means in the researcher's own language."""
        return [
            {
                "field": self[name],
                "language": self.design.language_of(wording, self.language),
                "meaning": built_in_phrases()[name].get(get_language() or "en"),
            }
            for name, wording in self.shipped.items()
        ]

    def clean(self) -> None:
        for name, text in list(self.cleaned_data.items()):
            if text and NUMBER in str(self.fields[name].label) and NUMBER not in text:
                self.add_error(name, _("Keep {n} in it: the phone puts a number there."))

    def apply(self) -> Design:
        phrases = {}
        for name, text in self.cleaned_data.items():
            wording = self.design.phrases.get(name, {}) | {self.language: text.replace("\r\n", "\n")}
            if kept := {code: words for code, words in wording.items() if words}:
                phrases[name] = kept
        return edits.replace(self.design, phrases=phrases)
