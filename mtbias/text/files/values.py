"""One meaning for a cell, whichever format it came from."""

import json
import math
import re
import unicodedata
from datetime import date, datetime, time
from typing import Any

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?(?!0)\d{1,3},\d{3}")
_GROUPED = re.compile(r"[-+]?\d{1,3}(?P<mark>[,. '’])(\d{2,3}(?P=mark))*\d{3}(?P<decimals>(?!(?P=mark))[.,]\d+)?")
_YES = {"yes", "y", "true", "t", "হ্যাঁ", "হ্যা", "হাঁ", "জি"}
_NO = {"no", "n", "false", "f", "না"}
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}


def cell_text(cell: Any) -> str:
    """A cell as a person would write it: 7 and 7.0 are both "7", and nothing is ""."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(int(cell)) if cell.is_integer() and abs(cell) < 1e16 else repr(cell)
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    if isinstance(cell, datetime | date | time):
        return cell.isoformat()
    return str(cell)


def is_missing(cell: Any) -> bool:
    """Whether a cell that should hold a number or a label says that it has none."""
    return cell_text(cell).strip().lower() in _MISSING


def parse_number(cell: Any) -> float | None:
    """A finite number in any script's digits, with a decimal point or comma; otherwise None.

    "1,234" is None too: it is a thousand in Dhaka and barely more than one in Berlin.
    """
    text = unicodedata.normalize("NFKC", cell_text(cell)).strip().lstrip("'").replace("−", "-")
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", text):  # As accounts write it.
        text = f"-{negative[1] or negative[2]}"
    if (grouped := _GROUPED.fullmatch(text)) and not _NUMBER.fullmatch(text):
        text = text.replace(grouped["mark"], "").replace(",", ".")
    if not _NUMBER.fullmatch(text) or _THOUSANDS_OR_DECIMALS.fullmatch(text):
        return None
    number = float(text.replace(",", ".")) / scale
    return number if math.isfinite(number) else None


def parse_yes_no(cell: Any) -> bool | None:
    """Yes or no in English, in Bengali, or as 1 or 0; otherwise None."""
    word = cell_text(cell).strip().casefold()
    if word in _YES or word in _NO:
        return word in _YES
    number = parse_number(word)
    return number == 1 if number in (0, 1) else None
