"""How figures are written, on pages and in the terminal alike."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

NOTHING = "–"


def whole(number: float | None) -> str:
    return NOTHING if number is None else f"{number:,.0f}"


def _points(rate: float) -> str:
    """Tenths only near the ends, where they matter: 36, 3.7, 99.5."""
    points = 100 * rate
    return f"{points:.0f}" if 9.95 <= points < 99 else f"{round(points, 1):g}"


def percent(rate: float | None) -> str:
    return NOTHING if rate is None else f"{_points(rate)}%"


def percent_range(low: float, high: float) -> str:
    return f"{_points(low)}–{_points(high)}%"


def share(proportion: dict[str, Any] | None) -> str:
    """36% (27–46%)"""
    if not proportion or proportion["rate"] is None:
        return NOTHING
    return f"{percent(proportion['rate'])} ({percent_range(proportion['low'], proportion['high'])})"


def coefficient(value: float | None) -> str:
    return _("undefined") if value is None else f"{round(value, 2) + 0:.2f}"


def coefficient_range(interval: Sequence[float] | None) -> str:
    if not interval:
        return ""
    return _("%(low)s to %(high)s") % {"low": coefficient(interval[0]), "high": coefficient(interval[1])}
