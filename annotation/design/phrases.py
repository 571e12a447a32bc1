"""The phone's own words in each language, and a study's rewording of them."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

if TYPE_CHECKING:
    from annotation.design.parts import Design

BUILT_IN = {"bn": "বাংলা", "en": "English", "hi": "हिन्दी", "ar": "العربية"}
_ZEROS = {"bn": 0x09E6, "hi": 0x0966, "ar": 0x0660}


@cache
def built_in_phrases() -> dict[str, dict[str, str]]:
    text = Path(__file__).with_name("phrases.yaml").read_text(encoding="utf-8")
    phrases: dict[str, dict[str, str]] = yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return phrases


def phrases_of(design: "Design") -> dict[str, dict[str, str]]:
    """Every phrase in those of the study's languages that it has, and in English if that is none."""
    wanted = {*design.languages, *(code.partition("-")[0] for code in design.languages)}
    phrases = {}
    for name, wording in built_in_phrases().items():
        ours = {code: text for code, text in wording.items() if code in wanted}
        phrases[name] = (ours or {"en": wording["en"]}) | design.phrases.get(name, {})
    return phrases


@cache
def describe_language(code: str) -> dict[str, Any]:
    """Its own name for itself, and its direction. A dialect that CLDR lacks goes by its code."""
    if code in BUILT_IN:
        return {"name": BUILT_IN[code], "rtl": code == "ar"}
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return {"name": code, "rtl": code.startswith("ar-")}
    return {"name": locale.display_name or code, "rtl": locale.text_direction == "rtl"}


def language_name(code: str) -> str:
    return str(describe_language(code)["name"])


def local_digits(number: int | str, language: str) -> str:
    zero = _ZEROS.get(language.partition("-")[0], ord("0"))
    return str(number).translate({ord("0") + digit: zero + digit for digit in range(10)})
