"""The charts of the results pages."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from annotation.quality.basis import is_sample_enough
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
    if is_sample_enough(rate):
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


# A table's column of bars is downloaded as one chart, with the words that stood beside it.
def yield_chart(rows: list[dict[str, Any]], axis: Axis, report: dict[str, Any]) -> str:
    def name(row: dict[str, Any]) -> str:
        return f"{row['source']} · {row['method'] if row['kind'] == 'source' else row['chosen']}"

    ranges = [Range(name(row), row["biased"]["rate"], row["biased"]["low"], row["biased"]["high"]) for row in rows]
    axis = replace(axis, label=f"{axis.label}: {report['found_means']}")
    return range_chart(ranges, axis=axis, title=axis.label, reference=report["prevalence"]["rate"])


def groups_chart(rows: list[dict[str, Any]], axis: Axis) -> str:
    shares = [(row["name"], row["share"]) for row in rows]
    ranges = [Range(name, of["rate"], of["low"], of["high"], reference=of["everyone"]) for name, of in shares]
    return range_chart(ranges, axis=axis, title=axis.label)


def scores_chart(rows: Iterable[dict[str, Any]], axis: Axis) -> str:
    ranges = [Range(Truncator(row["text"]).chars(70), row["score"], row["low"], row["high"]) for row in rows]
    return range_chart(ranges, axis=axis, title=axis.label, reference=0)


def alpha_chart(questions: list[dict[str, Any]], reliable: float) -> str:
    known = [question for question in questions if question.get("alpha") is not None]
    ranges = [Range(Truncator(one["prompt"]).chars(70), one["alpha"], *one["alpha_interval"] or ()) for one in known]
    lowest = min((end for one in ranges for end in (one.value, one.low) if end is not None), default=0)
    axis = coefficient_axis(-1 if lowest < 0 else 0, _("Krippendorff's alpha"))
    return range_chart(ranges, axis=axis, title=axis.label, reference=reliable) if ranges else ""
