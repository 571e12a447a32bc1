"""The optional questions about a person's background: those that are shipped, and a design's edits of them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from annotation.design.parts import Background, Design


@cache
def shipped_background() -> dict[str, Background]:
    text = Path(__file__).with_name("background.yaml").read_text(encoding="utf-8")
    return {part["name"]: Background.model_validate(part) for part in yaml.load(text, Loader=yaml.BaseLoader)}


def background_of(design: Design) -> dict[str, Background]:
    """Every part by its name, asked or not."""
    return shipped_background() | {part.name: part for part in design.background}


def asked_background(design: Design) -> list[Background]:
    return [part for part in background_of(design).values() if part.asked]


def background_for_phones(design: Design) -> list[dict[str, Any]]:
    """In the study's languages and in English, which a facilitator may read."""
    wanted = {"en", *design.languages, *(code.partition("-")[0] for code in design.languages)}

    def ours(wording: dict[str, str]) -> dict[str, str]:
        return {code: text for code, text in wording.items() if code in wanted} or wording

    return [
        {
            "name": part.name,
            "label": ours(part.label),
            "options": [{"value": option.value, "label": ours(option.label)} for option in part.options],
        }
        for part in asked_background(design)
    ]


def options_ever(name: str, designs: Iterable[Design]) -> dict[str, dict[str, str]]:
    """The last wording of each value that a part has offered, given the latest design first.

    Those who chose an option keep it when it leaves the list.
    """
    labels: dict[str, dict[str, str]] = {}
    for part in (*(background_of(design)[name] for design in designs), shipped_background()[name]):
        for option in part.options:
            labels.setdefault(option.value, option.label)
    return labels
