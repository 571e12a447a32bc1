from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from annotation.members.roles import MEANINGS
from annotation.models.studies import Role


def _roles() -> list[tuple[str, str]]:
    card = '<span><strong>{}</strong> <span class="muted">{}</span></span>'
    return [(role.value, format_html(card, role.label, meaning)) for role, meaning in MEANINGS.items()]


class AccountInvitationForm(forms.Form):
    note = forms.CharField(
        label=_("Who is it for?"), help_text=_("Only to help you remember."), max_length=100, required=False
    )


class InvitationForm(AccountInvitationForm):
    role = forms.ChoiceField(
        label=_("Role"), choices=_roles, initial=Role.RESEARCHER, widget=forms.RadioSelect({"class": "choices"})
    )
