"""Lines over two labelled axes."""

from collections.abc import Sequence
from dataclasses import dataclass

from mtbias.charts.axes import AXIS_HEIGHT, Axis
from mtbias.charts.svg import chart, element, rule, text

Points = Sequence[tuple[float, float]]

_DASHES = (None, "6 5", "1 5", "10 4 2 4")
_KEY_ROW = 20


@dataclass(frozen=True)
class Band:
    """The edges of a line's interval."""

    low: Points
    high: Points


@dataclass(frozen=True)
class Line:
    label: str
    points: Points
    band: Band | None = None


def line_chart(lines: Sequence[Line], *, x: Axis, y: Axis, title: str, height: int = 220) -> str:
    """The first line is solid and the others, its baselines, are dashed. `title` should state the finding."""
    top = 42
    bottom = top + height
    parts = [text(y.label, x=0, y=14, opacity=0.8)]
    for tick in y.ticks()[1:]:
        level = round(bottom - height * y.place(tick), 1)
        parts.append(rule(x1=0, x2="100%", y1=level, y2=level, opacity=0.12))
        parts.append(text(y.format(tick), x=0, y=level - 5, font_size=12, opacity=0.8))

    def path(points: Points) -> str:
        return " ".join(f"{1000 * x.place(a):.1f},{1000 - 1000 * y.place(b):.1f}" for a, b in points)

    drawn, key = [], []
    for index, line in enumerate(lines):
        kind = "chart-reference" if index else "chart-data"
        pen: dict[str, str | float | None] = {
            "class_": kind,
            "stroke_width": 1.5 if index else 2.5,
            "stroke_dasharray": _DASHES[index % len(_DASHES)],
            "stroke_linecap": "round",
            "stroke_linejoin": "round",
            "vector_effect": "non-scaling-stroke",
        }
        if line.band:
            outline = path([*line.band.low, *reversed(line.band.high)])
            drawn.append(element("polygon", points=outline, fill="currentColor", opacity=0.14, class_=kind))
        drawn.append(element("polyline", points=path(line.points), fill="none", stroke="currentColor", **pen))
        level = bottom + AXIS_HEIGHT + 14 + index * _KEY_ROW
        key += [rule(x1=1, x2=28, y1=level, y2=level, **pen), text(line.label, x=36, y=level + 4)]

    # Only the plot is stretched, so that text and pen widths are not.
    plot = element(
        "svg",
        *drawn,
        y=top,
        width="100%",
        height=height,
        viewBox="0 0 1000 1000",
        preserveAspectRatio="none",
        overflow="visible",
    )
    total = bottom + AXIS_HEIGHT + len(lines) * _KEY_ROW + 6
    return chart(*parts, plot, x.draw_below(bottom), *key, description=title, height=total, kind="lines")
