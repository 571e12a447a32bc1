"""The mark by which a form says what its page showed. See `annotation.web.stale`."""

from typing import Any

from django import template
from django.utils.html import format_html

from annotation.web.stale import FIELD, mark_of

register = template.Library()


@register.simple_tag(takes_context=True)
def seen(context: template.Context, state: Any) -> str:
    """A form that comes back with its errors still holds the old values, and so keeps the old mark."""
    mark = context["request"].POST.get(FIELD) or mark_of(state)
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, mark)
