"""One form for each part of a design. Each is given the design, and `apply` returns it as edited."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.design.identity import Identities
from annotation.design.parts import Design
from annotation.editor import edits
from annotation.editor.fields import ConditionField, PictureField, WordingField, language_choices, option_choices
from mtbias.errors import UserError

INTERFACE_LANGUAGES = ("bn", "en", "hi", "ar")


class PartForm(forms.Form):
    title: Any
    part: str
    template = "workspace/editor/part.html"
    use_required_attribute = False
    used: Mapping[str, Collection[str]] = {}
    """Each question that the study has had, by its latest name, with its options' export values."""
    published: Sequence[Design] = ()
    """The study's versions, the latest first."""

    def __init__(self, data: Any, design: Design, place: int | None = None) -> None:
        self.design, self.place, self.languages = design, place, design.languages
        content = edits.for_forms(design)
        if self.part in edits.LISTS:
            content = {} if place is None else content[self.part][place]
        super().__init__(data, initial=content)
        self.fields.update(self.make_fields())

    def make_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def apply(self) -> Design:
        if self.part in edits.LISTS:
            return edits.put(self.design, self.part, self.place, self.cleaned_data)
        return edits.replace(self.design, **self.cleaned_data)

    def carry(self, identities: Identities, edited: Design) -> Identities:
        """The identities of what `apply` returned."""
        return identities


class LanguagesForm(PartForm):
    title, part = _("Languages"), "languages"

    def make_fields(self) -> dict[str, forms.Field]:
        choices = language_choices([*self.languages, *INTERFACE_LANGUAGES])
        return {
            "languages": forms.MultipleChoiceField(
                label=_("Participants can choose"),
                help_text=_("Unticking a language removes its wording from the next version."),
                choices=choices,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
            "default": forms.ChoiceField(label=_("Phones start in"), choices=choices, initial=self.languages[0]),
            "another": forms.RegexField(
                re.compile(r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$"),
                label=_("Add another language, by its code"),
                help_text=_("Such as sat for Santali or syl for Sylheti. You then write its wording and phrases."),
                required=False,
                strip=True,
            ),
        }

    def apply(self) -> Design:
        given = self.cleaned_data
        codes = [*given["languages"], *filter(None, [given["another"]])]
        # A default that was unticked gives way to the next language. One that was just chosen needs no tick.
        if given["default"] in codes or given["default"] != self.languages[0]:
            codes.insert(0, given["default"])
        if not codes:
            raise UserError("A study needs at least one language.")
        return edits.set_languages(self.design, list(dict.fromkeys(codes)))


class WelcomeForm(PartForm):
    title, part = _("Welcome"), "welcome"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "welcome": WordingField(self.languages, label=_("The first thing that a participant sees"), rows=3),
            "warning": WordingField(
                self.languages,
                label=_("Warning of offensive text"),
                help_text=_("Shown only if the warning is switched on in the study's settings."),
                required=False,
            ),
        }


class ConsentForm(PartForm):
    title, part = _("Consent"), "consent"

    def make_fields(self) -> dict[str, forms.Field]:
        self.initial = self.initial["consent"]
        return {
            "take_part": WordingField(self.languages, label=_("To take part"), rows=4),
            "record": WordingField(
                self.languages,
                label=_("To be recorded"),
                help_text=_("If you leave this empty, nobody's voice can be recorded."),
                rows=3,
                required=False,
            ),
            "publish": WordingField(
                self.languages,
                label=_("To have answers published"),
                help_text=_("If you leave this empty, nobody's answers can go into a release."),
                rows=3,
                required=False,
            ),
        }

    def apply(self) -> Design:
        return edits.replace(self.design, consent=self.cleaned_data)


class SceneForm(PartForm):
    title, part = _("A scene of the story"), "story"

    def make_fields(self) -> dict[str, forms.Field]:
        return {"picture": PictureField(required=True), "text": WordingField(self.languages, label=_("Text"), rows=3)}


class PracticeForm(PartForm):
    title, part = _("A practice item"), "practice"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "text": WordingField(self.languages, label=_("Text")),
            "answer": forms.ChoiceField(
                label=_("What most people would answer"),
                help_text=_("Nobody is marked wrong. They hear the explanation either way."),
                choices=option_choices(self.design, self.design.questions[0]),
                widget=forms.RadioSelect,
            ),
            "explanation": WordingField(self.languages, label=_("Explanation")),
        }


class GuidelinesForm(PartForm):
    title, part = _("Guidelines"), "guidelines"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "guidelines": WordingField(
                self.languages,
                label=_("What to keep in mind while answering"),
                help_text=_("People can open it at any time, with each question's help under it."),
                rows=10,
                required=False,
            )
        }


class FindingsForm(PartForm):
    title, part = _("What counts as a find"), "findings"

    def make_fields(self) -> dict[str, forms.Field]:
        return {
            "found": forms.MultipleChoiceField(
                label=_("Answers to the first question that mean “biased”"),
                help_text=_("The yield table counts these, and the ranker learns to look for them."),
                choices=option_choices(self.design, self.design.questions[0]),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
            "fits": ConditionField(
                self.design, self.design.questions, label=_("Answers that mean “fits the local culture”")
            ),
            "stereotype": ConditionField(
                self.design, self.design.questions, label=_("Answers that mean “a saying about a gender, not abuse”")
            ),
        }
