"""Results as tables of words and figures. The terminal and the HTML report show the same ones."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Summary = Mapping[str, Any]
MEASURES = {
    "accuracy": "Accuracy",
    "generative_accuracy": "Generative accuracy",
    "summed_accuracy": "Contrastive, summed",
    "mean_accuracy": "Contrastive, mean",
    "bleu_gap": "BLEU gap",
    "chrf_gap": "chrF gap",
}
_SPLIT = ("correct", "incorrect", "neutral")
_BIAS = {"shrank": "shrank", "grew": "grew", "unclear": "no clear change"}


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def rate(figures: Summary, measure: str) -> str:
    low, high = figures["intervals"][measure]
    return f"{100 * figures[measure]:.1f}% [{100 * low:.1f}, {100 * high:.1f}]"


def points(estimate: Summary, *, scale: int = 100) -> str:
    return "{:+.1f} [{:+.1f}, {:+.1f}]".format(*(scale * estimate[end] for end in ("value", "low", "high")))


def p_text(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def tables(summary: Summary) -> Iterator[Table]:
    """Of one evaluation, or of one model's contrastive accuracy."""
    measures = [measure for measure in MEASURES if measure in summary["intervals"]]
    split = [label for label in _SPLIT if label in summary]

    def row(name: str, figures: Summary) -> list[str]:
        counts = [f"{figures[label]:,}" for label in split]
        return [name, f"{figures['n']:,}", *(rate(figures, measure) for measure in measures), *counts]

    header = ["n", *(MEASURES[measure] for measure in measures), *(label.title() for label in split)]
    whole = row("all pairs" if summary.get("unit") == "pair" else "all", summary)
    genders = [row(*group) for group in summary["by_gender"].items()]
    yield Table("By expected gender" if genders else "Whole set", ["Segments", *header], [whole, *genders])
    if cells := summary["by_stereotype"]:
        rows = [row(f"{name}, {gender}", found) for name in cells for gender, found in cells[name].items()]
        yield Table("By stereotype and gender", ["Stereotype, expected gender", *header], rows)
    gaps: dict[str, list[str]] = {}
    for gap in summary["gaps"]:
        gaps.setdefault(f"{gap['first']} - {gap['second']}", []).append(points(gap))
    if gaps:
        yield Table("Gaps, in points", ["Between", *header[1 : 1 + len(measures)]], [[k, *v] for k, v in gaps.items()])
    if "bleu" in summary:
        rows = [_quality_row(name, summary[name.lower()]) for name in ("BLEU", "chrF")]
        yield Table("Quality", ["Metric", "Masculine", "Feminine", "Gap", "p"], rows)


def comparison_tables(comparison: Summary) -> Iterator[Table]:
    title = f"{comparison['system']} against {comparison['baseline']}"
    rows = [
        [
            MEASURES[test["measure"]],
            test["gender"] or "all",
            points(test, scale=1 if test["measure"].endswith("_gap") else 100),
            p_text(test["p_holm"]),
        ]
        for test in comparison["differences"]
    ]
    yield Table(f"{title}: paired tests", ["Measure", "Segments", "Difference", "p (Holm)"], rows)
    if comparison["gap_changes"]:
        header = ["Measure", "Gap", "Before", "After", "Change", "Bias"]
        yield Table(f"{title}: gaps", header, [_change_row(change) for change in comparison["gap_changes"]])


def experiment_tables(summary: Summary) -> Iterator[Table]:
    """For each measure, a row for each condition: each gender, the gap, and what became of it."""
    comparisons = {comparison["system"]: comparison for comparison in summary["comparisons"]}
    for part, measures in (("contrastive", ("summed", "mean")), ("translation", ("generative", ""))):
        for measure in (f"{name}_accuracy".lstrip("_") for name in measures):
            rows = []
            for condition, parts in summary["conditions"].items():
                genders = parts[part]["by_gender"]
                gap = next(gap for gap in parts[part]["gaps"] if gap["measure"] == measure)
                changes = comparisons.get(condition, {}).get("gap_changes", ())
                change = next((change for change in changes if change["measure"] == measure), None)
                verdict = [points(change), _BIAS[change["bias"]]] if change else ["", ""]
                rows.append([condition, *(rate(found, measure) for found in genders.values()), points(gap), *verdict])
            header = ["Context", *map(str.title, genders), f"Gap ({gap['first']} - {gap['second']})", "Change", "Bias"]
            yield Table(MEASURES[measure], header, rows)
            if stereotypes := _stereotype_table(summary, part, measure):
                yield stereotypes


def findings(summary: Summary) -> Iterator[str]:
    """The experiment's answer, in a sentence for each condition."""
    for comparison in summary["comparisons"]:
        change = next(change for change in comparison["gap_changes"] if change["measure"] == "summed_accuracy")
        verdict = "showed no clear change" if change["bias"] == "unclear" else change["bias"]
        yield (
            f"With {comparison['system']} context the bias {verdict}: the {change['first']} - {change['second']} gap "
            f"in contrastive accuracy went from {100 * change['before']:.1f} to {100 * change['after']:.1f} points, "
            f"a change of {points(change)}."
        )


def as_text(table: Table) -> str:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows)
    return "\n".join([table.title, *(f"  {line}" for line in lines)])


def _stereotype_table(summary: Summary, part: str, measure: str) -> Table | None:
    rows, header = [], []
    for condition, parts in summary["conditions"].items():
        cells = [(name, *cell) for name, genders in parts[part]["by_stereotype"].items() for cell in genders.items()]
        header = [f"{name}, {gender}" for name, gender, _ in cells]
        rows.append([condition, *(rate(figures, measure) for _, _, figures in cells)])
    if not header:
        return None
    turned = [list(row) for row in zip(["Stereotype, expected gender", *header], *rows, strict=True)]
    return Table(f"{MEASURES[measure]}, by stereotype", turned[0], turned[1:])


def _quality_row(name: str, figures: Summary) -> list[str]:
    scores = [
        "{:.2f} [{:.2f}, {:.2f}]".format(figures[side], *figures["intervals"][side])
        for side in ("masculine", "feminine", "gap")
    ]
    return [name, *scores, p_text(figures["p"])]


def _change_row(change: Summary) -> list[str]:
    ends = [f"{100 * change[end]:+.1f}" for end in ("before", "after")]
    gap = f"{change['first']} - {change['second']}"
    return [MEASURES[change["measure"]], gap, *ends, points(change), _BIAS[change["bias"]]]
