from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.utils.translation import gettext_lazy as _

from annotation.accounts.login import find_user
from annotation.models.accounts import User


def _explain_password(first: forms.Field, again: forms.Field) -> None:
    first.help_text = _("At least 10 characters. A few unrelated words make a good one.")
    again.label, again.help_text = _("The same password again"), ""


class NewAccountForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth.UsernameField}
        help_texts = {"username": _("In any script, with no spaces.")}

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        _explain_password(self.fields["password1"], self.fields["password2"])

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if find_user(name):
            raise forms.ValidationError(_("Someone has this name already."))
        return name


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        _explain_password(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    pass


class AccountForm(forms.Form):
    active = forms.BooleanField(
        label=_("May log in"),
        help_text=_("Switch this off when someone leaves. Their logins, API tokens and invitations end for good."),
        required=False,
    )
    may_create_studies = forms.BooleanField(label=_("May start new studies"), required=False)
    admin = forms.BooleanField(
        label=_("Is an admin"),
        help_text=_("An admin is an owner of every study, and manages accounts."),
        required=False,
    )
