"""The page on which an admin allows models and sets the endpoint."""

from dataclasses import replace
from importlib.util import find_spec

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.installation import current_endpoint
from annotation.sourcing import allowed
from annotation.web.access import Request, admin_required
from annotation.web.feedback import errors_as_messages, errors_on
from mtbias.bengali.methods import settings

SUGGESTED = {
    settings.LABSE: _("mining"),
    settings.MBERT: _("classifier and adjectives"),
    settings.BANGLABERT: _("FSB scorer and adjectives"),
    settings.NLLB: _("translation; not for commercial use"),
    settings.CHAT_MODEL: _("generation"),
    settings.MINILM: _("small and quick, but knows less Bengali"),
}


class ModelsForm(forms.Form):
    suggested = forms.MultipleChoiceField(
        label=_("Suggested"),
        choices=lambda: [(name, f"{name} ({use})") for name, use in SUGGESTED.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    others = forms.CharField(
        label=_("Others"),
        help_text=_("One on each line: a hub id, id@revision, or a folder that every worker can read."),
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
        required=False,
    )


class EndpointForm(forms.Form):
    url = forms.CharField(label=_("Address"), help_text=_("Such as http://localhost:11434/v1"), max_length=500)
    model = forms.CharField(label=_("Model"), max_length=200)
    key = forms.CharField(
        label=_("Key"),
        help_text=_("It is never shown again. Left empty, the old key stays unless the address changes."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        max_length=2000,
        required=False,
    )


@admin_required
def models(request: Request) -> HttpResponse:
    names, endpoint = allowed.allowed_models(), current_endpoint()
    others = "\n".join(name for name in names if name not in SUGGESTED)
    sent = {request.POST.get("form"): request.POST}
    models_form = ModelsForm(sent.get("models"), initial={"suggested": names, "others": others})
    endpoint_form = EndpointForm(
        sent.get("endpoint"), initial={"url": endpoint.url, "model": endpoint.model} if endpoint else None
    )
    if models_form.is_valid():
        chosen = models_form.cleaned_data
        allowed.allow_models(names=[*chosen["suggested"], *chosen["others"].splitlines()], by=request.user)
        return _saved(request)
    if endpoint_form.is_valid():
        with errors_on(endpoint_form):
            allowed.set_endpoint(**endpoint_form.cleaned_data, by=request.user)
            return _saved(request)
    context = {"models_form": models_form, "endpoint_form": endpoint_form, "has_endpoint": bool(endpoint)}
    return render(request, "workspace/sourcing/models.html", context | {"has_extra": bool(find_spec("torch"))})


@require_POST
@admin_required
def try_endpoint(request: Request) -> HttpResponse:
    with errors_as_messages(request):
        if endpoint := current_endpoint():
            replace(endpoint, timeout=20, attempts=1).reply("Say yes.", temperature=1, max_tokens=16, seed=0)
            messages.success(request, _("The endpoint answered."))
    return redirect("models")


@require_POST
@admin_required
def remove_endpoint(request: Request) -> HttpResponse:
    allowed.remove_endpoint(by=request.user)
    return _saved(request)


def _saved(request: Request) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("models")
