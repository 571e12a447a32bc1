"""Results as tables of words and figures. The terminal, the HTML report and the workspace show the same ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mtbias.messages import Message

Summary = Mapping[str, Any]
Say = Callable[[str], str]
"""Shows a title or a cell, most of which are a `Message`: `str` in English, and a page in its own language."""
MEASURES = {
    "accuracy": Message("Accuracy"),
    "generative_accuracy": Message("Generative accuracy"),
    "summed_accuracy": Message("Contrastive, summed"),
    "mean_accuracy": Message("Contrastive, mean"),
    "bleu_gap": Message("BLEU gap"),
    "chrf_gap": Message("chrF gap"),
    "uncued_masculine": Message("No cue: masculine"),
    "uncued_feminine": Message("No cue: feminine"),
}
ALL, SEGMENTS, GAP, MEASURE = Message("all"), Message("Segments"), Message("Gap"), Message("Measure")
SPLIT = {"correct": Message("Correct"), "incorrect": Message("Incorrect"), "neutral": Message("Neutral")}
_GROUPS = {
    "masculine": Message("masculine"),
    "feminine": Message("feminine"),
    "neutral": Message("neutral"),
    "correct": Message("correct"),
    "incorrect": Message("incorrect"),
    "unmarked": Message("unmarked"),
    "uncued": Message("no cue"),
    "stereotypical": Message("stereotypical"),
    "anti-stereotypical": Message("anti-stereotypical"),
    "other": Message("other"),
    "sentence": Message("cue in the sentence"),
    "second-person": Message("with a second person"),
    "before": Message("cue just before"),
    "far": Message("cue further back"),
}
_BIAS = {
    "shrank": Message("shrank"),
    "grew": Message("grew"),
    "unclear": Message("no clear change"),
    "withheld": Message("no verdict: see the warnings"),
}


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def said(self, say: Say) -> "Table":
        def show(cell: str) -> str:
            return say(cell) if isinstance(cell, Message) else cell

        return Table(show(self.title), [*map(show, self.header)], [[*map(show, row)] for row in self.rows])


def group_name(label: str) -> str:
    """A gender, stereotype or verdict as a `Message`. A set's own labels are left as they are."""
    return _GROUPS.get(label, label)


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
    split = [label for label in SPLIT if label in summary]

    def row(name: str, figures: Summary) -> list[str]:
        counts = [f"{figures[label]:,}" for label in split]
        return [name, f"{figures['n']:,}", *(rate(figures, measure) for measure in measures), *counts]

    named = [MEASURES[measure] for measure in measures]
    header = ["n", *named, *(SPLIT[label] for label in split)]
    whole = row(Message("all pairs") if summary.get("unit") == "pair" else ALL, summary)
    genders = [row(group_name(gender), figures) for gender, figures in summary["by_gender"].items()]
    title = Message("By expected gender" if genders else "Whole set")
    yield Table(title, [SEGMENTS, *header], [whole, *genders]).said(say)
    if cells := summary["by_stereotype"]:
        rows = [row(cell_name(name, gender), found) for name in cells for gender, found in cells[name].items()]
        first = Message("Stereotype, expected gender")
        yield Table(Message("By stereotype and gender"), [first, *header], rows).said(say)
    gaps: dict[str, list[str]] = {}
    for gap in summary["gaps"]:
        gaps.setdefault(between(gap, say), []).append(points(gap))
    if gaps:
        rows = [[name, *found] for name, found in gaps.items()]
        yield Table(Message("Gaps, in points"), [GAP, *named], rows).said(say)
    if "bleu" in summary:
        rows = [_quality_row(name, summary[name.lower()]) for name in ("BLEU", "chrF")]
        header = [MEASURE, Message("Masculine"), Message("Feminine"), GAP, "p"]
        yield Table(Message("Translation quality"), header, rows).said(say)


def cell_name(stereotype: str, gender: str) -> Message:
    return Message("{stereotype}, {gender}", stereotype=group_name(stereotype), gender=group_name(gender))


def comparison_tables(comparison: Summary, say: Say = str) -> Iterator[Table]:
    rows = [
        [
            MEASURES[test["measure"]],
            group_name(test["gender"] or ALL),
            points(test, scale=1 if test["measure"].endswith("_gap") else 100),
            p_text(test["p_holm"]),
        ]
        for test in comparison["differences"]
    ]
    yield paired_table(comparison, rows).said(say)
    if comparison["gap_changes"]:
        yield changes_table(comparison).said(say)


def paired_table(comparison: Summary, rows: Sequence[Sequence[str]]) -> Table:
    title = Message(
        "{system} against {baseline}: paired tests", system=comparison["system"], baseline=comparison["baseline"]
    )
    return Table(title, [MEASURE, SEGMENTS, Message("Difference"), "p (Holm)"], rows)


def changes_table(comparison: Summary) -> Table:
    title = Message("{system} against {baseline}: gaps", system=comparison["system"], baseline=comparison["baseline"])
    header = [MEASURE, GAP, Message("Before"), Message("After"), Message("Change"), Message("Bias")]
    return Table(title, header, [_change_row(change) for change in comparison["gap_changes"]])


def detection_table(title: str, by_matching: Mapping[str, Summary], say: Say = str) -> Table:
    header = [Message("Matching"), Message("Precision"), Message("Recall"), "F"]
    header += [Message("Errors found"), Message("False alarms"), Message("Errors missed")]
    rows = [
        [
            name,
            *("–" if found[measure] is None else rate(found, measure) for measure in ("precision", "recall", "f")),
            *(f"{found[count]:,}" for count in ("hits", "false_alarms", "misses")),
        ]
        for name, found in by_matching.items()
    ]
    return Table(title, header, rows).said(say)


def experiment_tables(summary: Summary) -> Iterator[Table]:
    """For each measure, a row for each condition: each gender, the gap, and what became of it."""
    comparisons = {comparison["system"]: comparison for comparison in summary["comparisons"]}
    for part, measures in (("contrastive", ("summed", "mean")), ("translation", ("generative", ""))):
        if not all(parts[part] for parts in summary["conditions"].values()):
            continue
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
    scored = all(parts["contrastive"] for parts in summary["conditions"].values())
    measure, name = ("summed_accuracy", "contrastive") if scored else ("generative_accuracy", "generative")
    for comparison in summary["comparisons"]:
        change = next(change for change in comparison["gap_changes"] if change["measure"] == measure)
        if change["bias"] == "withheld":
            yield f"With {comparison['system']} context there is no verdict on the bias: see the warnings."
            continue
        verdict = "showed no clear change" if change["bias"] == "unclear" else change["bias"]
        yield (
            f"With {comparison['system']} context the bias {verdict}: the {change['first']} - {change['second']} gap "
            f"in {name} accuracy went from {100 * change['before']:.1f} to {100 * change['after']:.1f} points, "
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
    return [MEASURES[change["measure"]], gap_name(change), *ends, points(change), _BIAS[change["bias"]]]


def gap_name(gap: Summary) -> Message:
    return Message("{first} - {second}", first=group_name(gap["first"]), second=group_name(gap["second"]))


def between(gap: Summary, say: Say) -> str:
    return say(gap_name(gap))
