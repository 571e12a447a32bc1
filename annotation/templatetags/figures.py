"""Figures and their small charts, in templates."""

import re
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from annotation.models.items import Item
from annotation.quality import formats
from mtbias.charts import Axis, Range, range_bar

_BENGALI = re.compile("[\u0980-\u09ff]")

register = template.Library()
for _format in (formats.whole, formats.percent, formats.share, formats.coefficient, formats.coefficient_range):
    register.filter(_format)


@register.filter
def percent_range(interval: Any) -> str:
    """Of a proportion, or of a pair of ends."""
    if not interval:
        return ""
    return formats.percent_range(*((interval["low"], interval["high"]) if isinstance(interval, dict) else interval))


@register.simple_tag
def bar(value: float | None, low: float, high: float, axis: Axis, reference: float | None = None) -> SafeString:
    return mark_safe(range_bar(Range("", value, low, high), axis=axis, reference=reference))


@register.filter
def seconds(milliseconds: float) -> str:
    return _("%(seconds)s s") % {"seconds": f"{milliseconds / 1000:.1f}"}


@register.filter
def language_of(item: Item) -> str:
    """For `lang`, which picks the font and line height. Empty means unknown."""
    return item.shown.get("lang") or ("bn" if _BENGALI.search(item.text[:200]) else "")
