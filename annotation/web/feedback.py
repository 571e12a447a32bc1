"""Telling a person what became of a form that they sent."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from annotation.web.translating import in_words
from mtbias.errors import UserError


@contextmanager
def errors_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a `UserError` on the form, and go on after the block."""
    try:
        yield
    except UserError as error:
        form.add_error(field, in_words(error))


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a `UserError` at the top of the next page, and go on after the block."""
    try:
        yield
    except UserError as error:
        messages.error(request, in_words(error))


def back(request: HttpRequest, url_name: str, *args: object) -> HttpResponse:
    """Go to the path in the form's `next` if it is one of ours, and else to the named page."""
    path = request.POST.get("next", "")
    if path.startswith("/") and url_has_allowed_host_and_scheme(path, None):
        return redirect(path)
    return redirect(url_name, *args)
