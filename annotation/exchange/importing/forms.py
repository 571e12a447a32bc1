"""What the import pages ask."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.exchange.importing.names import MaskingForm

if TYPE_CHECKING:
    from mtbias.text.files import Table

_FOUND = ("", _("Find it"))
_ROLES = {
    "text": _("The text"),
    "id": _("Its id"),
    "context": _("Context, shown above it"),
    "original": _("What it translates"),
    "gold": _("Gold answer"),
    "score": _("An outside score"),
}


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"))


class ReadingForm(forms.Form):
    """For a file whose layout was not found rightly."""

    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False)
    header_row = forms.IntegerField(label=_("Header row (0 for none)"), required=False, min_value=0, max_value=10_000)
    separator = forms.ChoiceField(
        label=_("Separator"),
        required=False,
        choices=[_FOUND, (",", _("Comma")), (";", _("Semicolon")), ("\t", _("Tab")), ("|", _("Bar"))],
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[
            _FOUND,
            *((name, name) for name in ("utf-8", "utf-16", "cp1250", "cp1251", "cp1252", "cp1256", "gb18030")),
        ],
    )

    def offer_sheets(self, names: list[str]) -> None:
        """A workbook has sheets, and no separator or encoding."""
        self.fields["sheet"].widget = forms.Select(choices=[(name, name) for name in names])
        for name in ("separator", "encoding") if names else ("sheet",):
            del self.fields[name]


class MappingForm(MaskingForm):
    extra = forms.MultipleChoiceField(
        label=_("Keep as extra data, which annotators never see"), required=False, widget=forms.CheckboxSelectMultiple
    )
    source = forms.CharField(label=_("Source"), required=False, max_length=200)
    licence = forms.CharField(label=_("Its licence"), required=False, max_length=200)
    credit = forms.CharField(label=_("Whom to credit"), required=False, max_length=1000)
    answers = forms.BooleanField(label=_("Bring in its answers too"), required=False)
    update = forms.BooleanField(
        label=_("Change the items that have these ids"),
        help_text=_("They keep their answers and their history. A row with a new id is added."),
        required=False,
    )
    offered = forms.Field(required=False, widget=forms.MultipleHiddenInput)  # The columns that were chosen among.

    def __init__(self, data: Any, *, table: "Table", keepable: list[str], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial | {"offered": keepable[:100]})
        for role, label in _ROLES.items():
            names = table.columns if role == "text" else keepable
            empty = ("", _("Choose a column") if role == "text" else _("None"))
            self.fields[role] = forms.ChoiceField(
                label=label, required=role == "text", choices=[empty, *((name, name) for name in names)]
            )
        self.fields["extra"].choices = [(name, name) for name in keepable]  # type: ignore[attr-defined]

    @property
    def roles(self) -> list[forms.BoundField]:
        return [self[role] for role in _ROLES]

    @property
    def columns(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in (*_ROLES, "extra")}
