"""Estimates with their intervals, one to a row."""

from collections.abc import Sequence
from dataclasses import dataclass

from mtbias.charts.axes import AXIS_HEIGHT, Axis
from mtbias.charts.svg import across, chart, element, rule, text

_ROW = 44


@dataclass(frozen=True)
class Range:
    label: str
    value: float | None
    low: float | None = None
    high: float | None = None
    note: str | None = None
    """Written at the row's right, in place of the value and its interval."""
    hollow: bool = False
    """A ring for a dot: a second series, or a baseline."""
    reference: float | None = None
    """A dashed line of its own, in place of the chart's."""


def range_chart(rows: Sequence[Range], *, axis: Axis, title: str, reference: float | None = None) -> str:
    """A dot and a whisker for each row, under its label. `reference` is a dashed line: chance, or no difference."""
    parts = []
    for index, row in enumerate(rows):
        top = index * _ROW
        parts += [
            text(row.label, x=0, y=top + 15),
            text(_note(row, axis), x="100%", y=top + 15, text_anchor="end", font_size=12, opacity=0.8),
            _mark(row, axis, y=top + 29, reference=reference),
        ]
    bottom = len(rows) * _ROW + 2
    description = f"{title}. " + "; ".join(f"{row.label}: {_note(row, axis)}" for row in rows)
    return chart(*parts, axis.draw_below(bottom), description=description, height=bottom + AXIS_HEIGHT, kind="ranges")


def range_bar(row: Range, *, axis: Axis, reference: float | None = None) -> str:
    """One dot and whisker for a table's cell, beside the same figures in words."""
    return chart(_mark(row, axis, y=10, reference=reference), description=None, height=20, kind="range-bar")


def _note(row: Range, axis: Axis) -> str:
    if row.note is not None:
        return row.note
    if row.value is None:
        return "–"
    if row.low is None or row.high is None:
        return axis.format(row.value)
    return f"{axis.format(row.value)} [{axis.format(row.low)}, {axis.format(row.high)}]"


def _mark(row: Range, axis: Axis, *, y: float, reference: float | None) -> str:
    parts = [rule(x1=0, x2="100%", y1=y, y2=y, opacity=0.15)]
    reference = reference if row.reference is None else row.reference
    if reference is not None:
        x = across(axis.place(reference))
        parts.append(rule(x1=x, x2=x, y1=y - 10, y2=y + 10, stroke_dasharray="3 2", class_="chart-reference"))
    if row.value is None:
        return "".join(parts)
    data = []
    if row.low is not None and row.high is not None:
        low, high = across(axis.place(row.low)), across(axis.place(row.high))
        data.append(rule(x1=low, x2=high, y1=y, y2=y, stroke_width=6, stroke_linecap="round", opacity=0.35))
    fill = "white" if row.hollow else "currentColor"
    x = across(axis.place(row.value))
    data.append(element("circle", cx=x, cy=y, r=4.5, fill=fill, stroke="currentColor", stroke_width=2))
    return "".join([*parts, element("g", *data, class_="chart-reference" if row.hollow else "chart-data")])
