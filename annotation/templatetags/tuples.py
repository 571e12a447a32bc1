"""What a page shows of a text that is judged only within tuples."""

from typing import Any

from django import template

from annotation.models.items import Item
from annotation.tuples.making import tuples_showing

register = template.Library()
_MOST_LISTED = 50


@register.inclusion_tag("workspace/tuples/of_a_text.html", takes_context=True)
def tuples_of_text(context: template.Context, item: Item) -> dict[str, Any]:
    answered = [one for one in tuples_showing(item) if one.people]
    return {
        "study": context["study"],
        "tuples": [
            (one, [text for pk, text in zip(one.data["members"], one.shown["texts"], strict=True) if pk != item.pk])
            for one in answered[:_MOST_LISTED]
        ],
        "count": len(answered),
        "answers": sum(one.people for one in answered),
    }
