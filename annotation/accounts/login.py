"""Logging in, slowed for someone who guesses."""

from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse

from annotation.models.accounts import User
from annotation.web.errors import slow_down
from annotation.web.throttle import WRONG_LOGINS, WRONG_PASSWORDS, address_of
from mtbias.text.keys import search_key


def find_user(name: str) -> User | None:
    """The account with this name, whichever way it was typed: phones capitalise, and Bengali keyboards differ."""
    if exact := User.objects.filter(username=name).first():
        return exact
    wanted = search_key(name)
    alike = [pk for pk, username in User.objects.values_list("pk", "username") if search_key(username) == wanted]
    return User.objects.filter(pk__in=alike).order_by("pk").first()


class LoginForm(AuthenticationForm):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        user = find_user(name)
        return user.username if user else name


class Login(LoginView):
    form_class = LoginForm
    template_name = "workspace/accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form, address = self.get_form(), address_of(request)
        # By name and address together, so that a stranger cannot lock someone out of their own account.
        account = f"{search_key(User.normalize_username(request.POST.get('username', '')[:1000]))} {address}"
        if seconds := max(WRONG_LOGINS.wait(address), WRONG_PASSWORDS.wait(account)):
            return slow_down(request, seconds)
        if form.is_valid():
            return self.form_valid(form)
        WRONG_LOGINS.spend(address)
        WRONG_PASSWORDS.spend(account)
        return self.form_invalid(form)
