"""What Uthan ships for a field session: a run sheet, skits, and the questions before and after. All model-written."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def shipped(name: str) -> Any:
    """One of the files beside this one. Every value is text, so that `no` stays a word."""
    return yaml.load(Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8"), Loader=yaml.BaseLoader)


def say(wording: dict[str, str], language: str | None) -> str:
    """In `language`, else in the language that it is a dialect of, else in English, else in any."""
    codes = (language or "", (language or "").split("-")[0], "en", *wording)
    return next(wording[code] for code in codes if code in wording)
