"""The API's own pages: its reference, and a user's tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from annotation.api import reference
from annotation.api.tokens import make_token, revoke_token
from annotation.models.api import ApiToken
from annotation.web.access import Request, public, signed_in
from annotation.web.feedback import back


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)


@public
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(reference.schema())


@public
@require_safe
def reference_page(request: HttpRequest) -> HttpResponse:
    operations = sorted(reference.operations(), key=lambda operation: operation["group"])
    return render(
        request, "workspace/api/reference.html", {"operations": operations, "about": reference.schema()["info"]}
    )


@signed_in
def tokens_page(request: Request) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        secret, form = make_token(user=request.user, name=form.cleaned_data["name"], by=request.user), TokenForm()
    context = {"form": form, "secret": secret, "tokens": request.user.api_tokens.order_by("-pk")}
    return render(request, "workspace/api/tokens.html", context)


@signed_in
@require_POST
def revoke(request: Request, number: int) -> HttpResponse:
    """One's own token, or for an admin anyone's."""
    tokens = ApiToken.objects.all() if request.user.is_superuser else request.user.api_tokens.all()
    token = get_object_or_404(tokens, pk=number)
    revoke_token(token=token, by=request.user)
    messages.success(request, _("That token no longer works."))
    return back(request, "api-tokens")
