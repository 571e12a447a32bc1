"""A labelled scale with round ticks."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from mtbias.charts.svg import across, rule, text

AXIS_HEIGHT = 42


def percent(value: float) -> str:
    return f"{round(100 * value, 1):g}%"


def decimal(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def whole(value: float) -> str:
    return f"{value:,.0f}"


@dataclass(frozen=True)
class Axis:
    label: str
    low: float = 0
    high: float = 1
    format: Callable[[float], str] = percent

    @classmethod
    def reaching(cls, label: str, largest: float, *, format: Callable[[float], str], least: float) -> "Axis":
        """From zero to the first round number past `largest`, and to `least` at any rate."""
        top = max(largest, least)
        step = _round_step(top)
        return cls(label, 0, step * math.ceil(top / step - 1e-9), format)

    def place(self, value: float) -> float:
        """From 0 to 1 along the axis. What lies beyond an end is drawn at that end."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def ticks(self) -> list[float]:
        step = _round_step(self.high - self.low)
        return [n * step for n in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]

    def draw_below(self, y: float) -> str:
        parts = [rule(x1=0, x2="100%", y1=y, y2=y, opacity=0.5)]
        for tick in self.ticks():
            at = self.place(tick)
            anchor = "start" if at < 0.02 else "end" if at > 0.98 else "middle"
            parts.append(rule(x1=across(at), x2=across(at), y1=y, y2=y + 4, opacity=0.5))
            parts.append(text(self.format(tick), x=across(at), y=y + 18, text_anchor=anchor, font_size=12, opacity=0.8))
        parts.append(text(self.label, x="50%", y=y + 37, text_anchor="middle", opacity=0.8))
        return "".join(parts)


def _round_step(span: float) -> float:
    """1, 2 or 5 times a power of ten: the smallest that needs five steps or fewer."""
    power = 10.0 ** math.floor(math.log10(span / 5))
    return next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 5 + 1e-9)
