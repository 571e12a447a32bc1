"""What the field session pages need in their templates."""

from typing import Any

from django import template
from django.utils.translation import get_language

from annotation.quality import formats
from annotation.web.qr import qr_image
from annotation.web.translating import in_words
from fieldstudy.fieldwork import material
from mtbias.statistics.intervals import Proportion

register = template.Library()


@register.filter
def say(wording: dict[str, str], language: str | None = None) -> str:
    return material.say(wording, language or get_language()) if wording else ""


@register.filter
def entry(mapping: dict[str, Any], key: str) -> Any:
    return mapping.get(key)


@register.filter
def qr(link: str) -> str:
    return qr_image(link)


@register.filter
def with_interval(share: Proportion) -> str:
    if share.rate is None:
        return "–"
    return f"{formats.percent(share.rate)} ({formats.percent_range(share.low, share.high)})"


@register.filter
def points(change: float | None) -> str:
    return "–" if change is None else f"{round(100 * change):+}"


@register.filter
def letter(number: int) -> str:
    return chr(ord("A") + number)


@register.filter
def receipt_line(receipt: dict[str, Any]) -> str:
    from fieldstudy.fieldwork.bundles import unpacking

    return in_words(unpacking.receipt_line(receipt))


@register.filter
def in_digits_of(number: object, language: str) -> str:
    zero = {"bn": "০", "hi": "०", "ar": "٠"}.get(language.split("-")[0], "0")
    return "".join(chr(ord(zero) + int(sign)) if sign.isdecimal() else sign for sign in str(number))
