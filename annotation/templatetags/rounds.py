"""What Overview shows of a second round."""

from typing import Any

from django import template

from annotation.rounds.views import round_context

register = template.Library()


@register.inclusion_tag("workspace/rounds/overview.html", takes_context=True)
def second_round(context: template.Context) -> dict[str, Any]:
    return {"study": context["study"], **round_context(context["study"], context["request"].user)}
