"""The forms that mend a held record."""

from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from annotation.cards import card_holder
from annotation.design.parts import Design, Question
from annotation.held.resolving import content_of, kind_of
from annotation.models.answers import HeldRecord
from annotation.models.items import Item
from annotation.models.studies import Study
from annotation.records.delivery import designs_of
from mtbias.text.keys import latin_digits


def item_of(held: HeldRecord) -> Item | None:
    number = content_of(held).get("item")
    return held.study.items.filter(pk=number).first() if type(number) is int else None


def legible(value: Any) -> str:
    """A held value may hold half a character, which no page can encode."""
    return str(value).encode(errors="replace").decode().replace("\0", "?")


class MendPersonForm(forms.Form):
    code = forms.CharField(label=_("Participant's code"), max_length=150, required=False)

    def changes(self) -> dict[str, Any]:
        return self.cleaned_data


class MendAnswerForm(forms.Form):
    person = forms.CharField(label=_("Participant's code"), max_length=150)
    item = forms.CharField(label=_("Item's id"), help_text=_("As in your file, and on the item's page."))

    def __init__(self, data: Any, held: HeldRecord) -> None:
        super().__init__(data)
        self.held, self.study, content = held, held.study, content_of(held)
        designs, version = designs_of(self.study), content.get("version")
        self.version = version if type(version) is int and version in designs else self.study.version
        self.design = designs[self.version]
        self.given = content["values"] if isinstance(content.get("values"), dict) else {}
        self.named_item = item_of(held)
        person = self.study.participants.filter(uid=held.person).first()
        self.initial = {
            "person": person.code if person else held.person,
            "item": self.named_item.ident if self.named_item else "",
        }
        for question in self.design.questions:
            if field := _field(self.design, question, self.given.get(question.name)):
                self.fields[f"value_{question.name}"] = field

    def clean_person(self) -> str:
        code: str = self.cleaned_data["person"]
        # Someone whose every record was held has no code yet.
        if self.held.person and code == self.initial["person"]:
            return self.held.person
        if person := self.study.participants.filter(code__in=[code, latin_digits(code)]).first():
            return person.uid
        if holder := card_holder(self.study, code):
            return holder.uid
        raise forms.ValidationError(_("No participant has this code."))

    def clean_item(self) -> int:
        ident: str = self.cleaned_data["item"]
        if self.named_item and ident == self.named_item.ident.strip():
            return self.named_item.pk
        return _find_item(self.study, ident)

    def changes(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for question in self.design.questions:
            value = self.cleaned_data.get(f"value_{question.name}", self.given.get(question.name))
            asked = question.when is None or question.when.holds(values)
            if value or (asked and value not in (None, "")):
                values[question.name] = value
        changes = {"person": self.cleaned_data["person"], "item": self.cleaned_data["item"]}
        return changes | {"version": self.version, "values": values}


def _find_item(study: Study, ident: str) -> int:
    found = list(study.items.filter(origins__ident=ident).values_list("pk", flat=True).distinct()[:2])
    if len(found) != 1:
        raise forms.ValidationError(_("Several items have this id.") if found else _("No item has this id."))
    return found[0]


def _field(design: Design, question: Question, given: Any) -> forms.Field | None:
    """None for a value that only a phone can make, such as a recording or a span: that is kept as it came."""
    language = get_language()
    common: dict[str, Any] = {"label": design.say(question.prompt, language), "required": False}
    options = [(option.value, design.say(option.label, language)) for option in question.options]
    if question.kind.several:
        return forms.MultipleChoiceField(choices=options, initial=given, widget=forms.CheckboxSelectMultiple, **common)
    if options:
        return forms.ChoiceField(choices=[("", _("Not answered")), *options], initial=given, **common)
    if question.kind.written and not isinstance(given, dict):
        return forms.CharField(initial=legible(given or ""), widget=forms.Textarea({"rows": 3}), **common)
    return None


def mending_form(data: Any, held: HeldRecord) -> MendAnswerForm | MendPersonForm | None:
    if kind_of(held) == "answer":
        return MendAnswerForm(data, held)
    if kind_of(held) == "person":
        return MendPersonForm(data, initial={"code": legible(content_of(held).get("code", ""))})
    return None
