"""Results as tables of words and figures. The terminal, the HTML report and the workspace show the same ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Summary = Mapping[str, Any]
Say = Callable[[str], str]
"""Translates a fixed phrase, for pages in another language."""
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
    return "{:+z.1f} [{:+z.1f}, {:+z.1f}]".format(*(scale * estimate[end] for end in ("value", "low", "high")))


def p_text(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def tables(summary: Summary, say: Say = str) -> Iterator[Table]:
    """Of one evaluation, or of one model's contrastive accuracy."""
    measures = [measure for measure in MEASURES if measure in summary["intervals"]]
    split = [label for label in _SPLIT if label in summary]

    def row(name: str, figures: Summary) -> list[str]:
        counts = [f"{figures[label]:,}" for label in split]
        return [name, f"{figures['n']:,}", *(rate(figures, measure) for measure in measures), *counts]

    named = [say(MEASURES[measure]) for measure in measures]
    header = ["n", *named, *(say(label).capitalize() for label in split)]
    whole = row(say("all pairs" if summary.get("unit") == "pair" else "all"), summary)
    genders = [row(say(gender), figures) for gender, figures in summary["by_gender"].items()]
    yield Table(say("By expected gender" if genders else "Whole set"), [say("Segments"), *header], [whole, *genders])
    if cells := summary["by_stereotype"]:
        rows = [row(f"{say(name)}, {say(gender)}", found) for name in cells for gender, found in cells[name].items()]
        yield Table(say("By stereotype and gender"), [say("Stereotype, expected gender"), *header], rows)
    gaps: dict[str, list[str]] = {}
    for gap in summary["gaps"]:
        gaps.setdefault(between(gap, say), []).append(points(gap))
    if gaps:
        yield Table(say("Gaps, in points"), [say("Gap"), *named], [[name, *found] for name, found in gaps.items()])
    if "bleu" in summary:
        rows = [_quality_row(name, summary[name.lower()]) for name in ("BLEU", "chrF")]
        sides = (say(side).capitalize() for side in ("masculine", "feminine"))
        yield Table(say("Translation quality"), [say("Measure"), *sides, say("Gap"), "p"], rows)


def comparison_tables(comparison: Summary, say: Say = str) -> Iterator[Table]:
    rows = [
        [
            say(MEASURES[test["measure"]]),
            say(test["gender"] or "all"),
            points(test, scale=1 if test["measure"].endswith("_gap") else 100),
            p_text(test["p_holm"]),
        ]
        for test in comparison["differences"]
    ]
    header = [*map(say, ("Measure", "Segments", "Difference")), "p (Holm)"]
    yield Table(say("%(system)s against %(baseline)s: paired tests") % comparison, header, rows)
    if rows := [_change_row(change, say) for change in comparison["gap_changes"]]:
        header = [say(name) for name in ("Measure", "Gap", "Before", "After", "Change", "Bias")]
        yield Table(say("%(system)s against %(baseline)s: gaps") % comparison, header, rows)


def detection_table(title: str, by_matching: Mapping[str, Summary], say: Say = str) -> Table:
    header = ("Matching", "Precision", "Recall", "F", "Errors found", "False alarms", "Errors missed")
    rows = [
        [
            name,
            *("–" if found[measure] is None else rate(found, measure) for measure in ("precision", "recall", "f")),
            *(f"{found[count]:,}" for count in ("hits", "false_alarms", "misses")),
        ]
        for name, found in by_matching.items()
    ]
    return Table(title, [say(name) for name in header], rows)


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


def _change_row(change: Summary, say: Say) -> list[str]:
    ends = [f"{100 * change[end]:+.1f}" for end in ("before", "after")]
    return [say(MEASURES[change["measure"]]), between(change, say), *ends, points(change), say(_BIAS[change["bias"]])]


def between(gap: Summary, say: Say) -> str:
    return f"{say(gap['first'])} - {say(gap['second'])}"
