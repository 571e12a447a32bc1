"""Charts as SVG text, for pages and for self-contained reports. Standard library only.

They have no viewBox: positions across are percentages, so a chart fills any width while its text keeps its size.
Nothing is told by colour alone, and there is no style attribute or script, so a strict CSP allows them. Ink is
`currentColor`; a stylesheet may tint the classes `chart-data` and `chart-reference`. All text is escaped.
"""

from mtbias.charts.axes import Axis, decimal, percent, whole
from mtbias.charts.files import svg_file
from mtbias.charts.lines import Band, Line, line_chart
from mtbias.charts.ranges import Range, range_bar, range_chart

__all__ = [
    "Axis",
    "Band",
    "Line",
    "Range",
    "decimal",
    "line_chart",
    "percent",
    "range_bar",
    "range_chart",
    "svg_file",
    "whole",
]
