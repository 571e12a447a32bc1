"""The charts of the results pages."""

from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from annotation.quality.formats import share, whole
from mtbias.charts import Axis, Band, Line, Range, decimal, line_chart, percent, range_chart


def share_axis(label: str, shares: list[dict[str, Any] | None]) -> Axis:
    """As long as the widest interval needs."""
    highest = max((each["high"] for each in shares if each and each["n"]), default=1)
    return Axis.reaching(label, highest, format=percent, least=0.1)


def discovery_chart(report: dict[str, Any]) -> SafeString:
    points, rate = report["discovery"], report["prevalence"]
    lines = [Line(_("Found in this study"), [(point["labels"], point["found"]) for point in points])]
    highest = points[-1]["found"]
    if rate["rate"] is not None:
        middle, low, high = (
            [(point["labels"], point["judged"] * rate[end]) for point in points] for end in ("rate", "low", "high")
        )
        # xgettext:no-python-format
        lines.append(Line(_("By chance, with its 95% interval"), middle, Band(low, high)))
        highest = max(highest, high[-1][1])
    spent = points[-1]["labels"]
    title = _("%(found)s items were found with %(labels)s labels.")
    return mark_safe(
        line_chart(
            lines,
            x=Axis(_("Labels spent"), 0, max(spent, 5), whole),
            y=Axis.reaching(_("Items found"), highest, format=whole, least=5),
            title=title % {"found": whole(points[-1]["found"]), "labels": whole(spent)},
            height=200,
        )
    )


def shares_chart(shares: list[tuple[str, dict[str, Any]]], *, label: str, title: str) -> SafeString:
    rows = [Range(name, each["rate"], each["low"], each["high"], note=share(each)) for name, each in shares]
    return mark_safe(range_chart(rows, axis=share_axis(label, [each for _name, each in shares]), title=title))


def coefficient_axis(low: float = 0, label: str = "") -> Axis:
    return Axis(label, low, 1, decimal)


def axis_only(axis: Axis) -> SafeString:
    """The scale under a table's column of bars."""
    return mark_safe(range_chart([], axis=axis, title=axis.label))
