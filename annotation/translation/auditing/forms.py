from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.models.accounts import User
from annotation.models.studies import Role
from annotation.translation.auditing.checking import TEMPLATE, verdicts_in
from annotation.translation.forms import SystemForm
from annotation.web.access import studies_of
from mtbias.evaluation.audit.sets import SMALLEST_SAMPLE, AuditSet, audit_set

DIRECTIONS = [("bn-en", _("Bengali into English")), ("en-bn", _("English into Bengali"))]


class SentencesForm(forms.Form):
    """Which of the audit's sentences."""

    direction = forms.ChoiceField(label=_("Direction"), choices=DIRECTIONS)
    sample = forms.IntegerField(
        label=_("How many lines"),
        help_text=_("A balanced sample, the same each time. Leave it empty for all: over two thousand."),
        min_value=SMALLEST_SAMPLE,
        required=False,
    )

    def audit_set(self) -> AuditSet:
        direction, checked_in = self.cleaned_data["direction"], self.cleaned_data.get("checked_in")
        without = verdicts_in(checked_in, direction).without if checked_in else []
        return audit_set(direction, sample=self.cleaned_data["sample"], without=without)


class AuditForm(SentencesForm, SystemForm):
    def __init__(self, *arguments: Any, user: User) -> None:
        super().__init__(*arguments)
        for name in ("scores", "context", "feminine_hypothesis"):
            self.fields.pop(name, None)
        # The lines are downloaded from this form too, before there is any output.
        self.fields["hypothesis"].required = False
        self.fields["hypothesis"].help_text = _("The translation of each line, in the same order.")
        if (checks := studies_of(user, Role.VIEWER).filter(template=TEMPLATE)).exists():
            label = _("Leave out what speakers rejected in")
            self.fields["checked_in"] = forms.ModelChoiceField(checks, label=label, required=False)

    def read_set(self, files: dict[str, Any]) -> AuditSet:
        return self.audit_set()
