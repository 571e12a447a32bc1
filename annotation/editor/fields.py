"""The editor's own fields: wording in each language, a picture, and a condition on an earlier answer."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from annotation.design.parts import IMAGE_PATTERN, LONGEST_IMAGE, PICTURES, Design, Question
from annotation.design.phrases import language_name

PICTURE_NAMES = {
    "yes": _("Yes"), "no": _("No"), "unsure": _("Not sure"), "woman": _("A woman"), "man": _("A man"),
    "saying": _("A saying"), "insult": _("An insult"),
    "hijra": _("A hijra person"), "people": _("People"), "speak": _("Speaking"), "quiet": _("Silence"),
    "caste": _("Caste"), "religion": _("Religion"), "place": _("Place"), "poverty": _("Poverty"),
    "translate": _("Translation"), "courtyard": _("A courtyard"), "school": _("School"), "kitchen": _("A kitchen"),
    "baby": _("A baby"), "work": _("Work"), "fair": _("Fair"), "unfair": _("Unfair"),
}  # fmt: skip


class WordingWidget(forms.MultiWidget):
    template_name = "workspace/editor/widgets/wording.html"

    def __init__(self, languages: Sequence[str], rows: int) -> None:
        self.languages = languages
        boxes: dict[str, Any] = {
            code: forms.Textarea({"lang": code, "dir": "auto", "rows": rows, "cols": 20}) for code in languages
        }
        super().__init__(boxes)

    def decompress(self, value: dict[str, str] | None) -> list[str]:
        return [(value or {}).get(code, "") for code in self.languages]


class WordingField(forms.MultiValueField):
    """One box for each language. A required wording needs any one of them."""

    def __init__(self, languages: Sequence[str], *, label: Any, rows: int = 2, **options: Any) -> None:
        self.languages = languages
        boxes = [forms.CharField(max_length=4000, required=False) for _code in languages]
        super().__init__(boxes, label=label, widget=WordingWidget(languages, rows), require_all_fields=False, **options)

    def compress(self, texts: list[str]) -> dict[str, str] | None:
        wording = {code: text.replace("\r\n", "\n") for code, text in zip(self.languages, texts, strict=False) if text}
        if self.required and not wording:
            raise forms.ValidationError(self.error_messages["required"])
        return wording or None


class PictureWidget(forms.RadioSelect):
    template_name = "workspace/editor/widgets/picture.html"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        own = value if _is_image(value) else ""
        known = own or (value if value in PICTURES else "")
        return super().get_context(name, value, attrs) | {"own": own, "chosen": known, "longest": LONGEST_IMAGE}


def _is_image(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST_IMAGE and bool(re.fullmatch(IMAGE_PATTERN, value))


class PictureField(forms.TypedChoiceField):
    """The name of a shipped picture, or a researcher's own as a data URL, which their browser has made small."""

    def __init__(self, *, required: bool) -> None:
        choices = [(name, PICTURE_NAMES.get(name, name)) for name in PICTURES]
        super().__init__(
            label=_("Picture"),
            choices=choices if required else [("", _("No picture")), *choices],
            required=required,
            empty_value=None,
            widget=PictureWidget,
        )

    def valid_value(self, value: str) -> bool:
        return _is_image(value) or super().valid_value(value)


def option_choices(design: Design, question: Question, prefix: str = "") -> list[tuple[str, str]]:
    return [(prefix + option.value, design.say(option.label, get_language())) for option in question.options]


class ConditionField(forms.MultipleChoiceField):
    """Ticks among the options of one of `questions`."""

    def __init__(self, design: Design, questions: Sequence[Question], **options: Any) -> None:
        groups = [
            (design.say(question.prompt, get_language()), option_choices(design, question, f"{question.name} "))
            for question in questions
            if question.options
        ]
        widget = forms.CheckboxSelectMultiple({"class": "grouped"})
        super().__init__(choices=groups, required=False, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        return [f"{value['question']} {one}" for one in value["values"]] if isinstance(value, dict) else value

    def clean(self, value: Any) -> dict[str, Any] | None:
        ticked = [one.split(" ") for one in super().clean(value)]
        if len({name for name, _value in ticked}) > 1:
            raise forms.ValidationError(_("Tick answers to one question only."))
        return {"question": ticked[0][0], "values": [value for _name, value in ticked]} if ticked else None


def language_choices(codes: Sequence[str]) -> list[tuple[str, str]]:
    return [(code, language_name(code)) for code in dict.fromkeys(codes)]
