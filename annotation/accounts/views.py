"""One's own account, and the page that a link to set a password opens."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from annotation.accounts.forms import ChangePasswordForm, NewPasswordForm
from annotation.accounts.managing import set_password, user_to_reset
from annotation.web.access import Request, public, signed_in
from annotation.web.errors import refusal, slow_down
from annotation.web.throttle import WRONG_PASSWORDS


def dead_link(request: HttpRequest) -> HttpResponse:
    return refusal(request, 404, "not_found", _("This link has been used, or has expired. Ask for a new one."))


@signed_in
def account(request: Request) -> HttpResponse:
    form, guesser = ChangePasswordForm(request.user, request.POST or None), str(request.user.pk)
    if form.is_bound and (seconds := WRONG_PASSWORDS.wait(guesser)):
        return slow_down(request, seconds)
    if form.is_valid():
        set_password(user=request.user, password=form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password is changed. Your other logins and your API tokens have ended."))
        return redirect("account")
    if "old_password" in form.errors:
        WRONG_PASSWORDS.spend(guesser)
    return render(request, "workspace/accounts/account.html", {"form": form})


@public
@never_cache
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    user = user_to_reset(token)
    if user is None:
        return dead_link(request)
    form = NewPasswordForm(user, request.POST or None)
    if form.is_valid():
        set_password(user=user, password=form.cleaned_data["new_password1"])
        login(request, user)
        return redirect("home")
    return render(request, "workspace/accounts/reset.html", {"form": form, "name": user.username})
