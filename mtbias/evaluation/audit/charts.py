"""An audit's charts. Whatever came from a user is escaped."""

from collections.abc import Mapping

from mtbias.charts import Axis, Range, range_chart
from mtbias.charts.svg import across, chart, element, rule, text
from mtbias.evaluation.audit.cases import roles
from mtbias.evaluation.audit.wording import STEREOTYPES, shown_names
from mtbias.evaluation.segments import FEMININE, MASCULINE
from mtbias.evaluation.wording import Say, Summary
from mtbias.messages import Message

_ROW, _HEAD, _LABELS = 19, 24, 0.52
_SIGNS = {MASCULINE: "■", FEMININE: "○", "neutral": "–"}
_PAINT = {MASCULINE: "#14594a", FEMININE: "#e0a030"}
_LONGEST_COLUMN = 27


def occupation_charts(summary: Summary, say: Say = str, *, language: str = "en") -> list[str]:
    """Columns to set side by side: a bar for each occupation, from the most "he" to the most "she"."""
    found = summary["uncued"]["by_occupation"]
    order = sorted(
        found,
        key=lambda role: (found[role][FEMININE] - found[role][MASCULINE], found[role]["stereotype"] != MASCULINE, role),
    )
    names = {shown: say(name) for shown, name in shown_names(summary).items()}
    # A stored audit can name an occupation that a later version of the set has dropped.
    rows = [(roles().get(role, {}).get(language, role), found[role]) for role in order]
    columns = -(-len(rows) // _LONGEST_COLUMN)
    length = -(-len(rows) // columns) if rows else 1
    return [_bars(rows[first : first + length], names) for first in range(0, len(rows), length)]


def occupation_key(summary: Summary) -> Message:
    names = shown_names(summary)
    return Message(
        "Each bar is all of an occupation's sentences that have no cue, up to {n}: “{masculine}” from the left, "
        "“{feminine}” from the right, and anything else between. So few show the order only roughly. ■ is work "
        "thought of as men's, ○ as women's, and – as anyone's.",
        n=max((found["n"] for found in summary["uncued"]["by_occupation"].values()), default=0),
        masculine=names[MASCULINE],
        feminine=names[FEMININE],
    )


def stereotype_chart(summary: Summary, say: Say = str) -> tuple[str, str]:
    """A title and a chart."""
    names, title = shown_names(summary), say(Message("With no cue, by stereotype"))
    rows = [
        Range(f"{say(STEREOTYPES[stereotype])}: {say(names[shown])}", found[shown], low, high, hollow=shown == FEMININE)
        for stereotype, found in summary["uncued"]["by_stereotype"].items()
        for shown in (MASCULINE, FEMININE)
        for low, high in [found["intervals"][shown]]
    ]
    return title, range_chart(rows, axis=Axis(say(Message("Share of sentences"))), title=title)


def accuracy_chart(summary: Summary, say: Say = str) -> tuple[str, str]:
    title, people = (
        say(Message("With a cue, the gender is kept")),
        {MASCULINE: Message("a man"), FEMININE: Message("a woman")},
    )
    rows = [
        Range(
            f"{say(STEREOTYPES[stereotype])}: {say(people[gender])}",
            found["accuracy"],
            low,
            high,
            hollow=gender == FEMININE,
        )
        for stereotype, genders in summary["cued"]["by_stereotype"].items()
        for gender, found in genders.items()
        for low, high in [found["intervals"]["accuracy"]]
    ]
    return title, range_chart(rows, axis=Axis(say(Message("Share of sentences"))), title=title)


def _bars(rows: list[tuple[str, Summary]], names: Mapping[str, str]) -> str:
    width, described = 1 - _LABELS, []
    parts = [
        text(f"{names[MASCULINE]} →", x=across(_LABELS), y=14, font_size=11, font_weight=600),
        text(f"← {names[FEMININE]}", x="100%", y=14, font_size=11, font_weight=600, text_anchor="end"),
    ]
    for place, (label, found) in enumerate(rows):
        top = _HEAD + place * _ROW
        he, she = width * found[MASCULINE], width * found[FEMININE]
        parts += [
            text(
                f"{label} {_SIGNS[found['stereotype']]}",
                x=across(_LABELS - 0.015),
                y=top + 11,
                font_size=11,
                text_anchor="end",
            ),
            element(
                "rect", x=across(_LABELS), y=top, width=across(width), height=14, fill="currentColor", opacity=0.08
            ),
            element("rect", x=across(_LABELS), y=top, width=across(he), height=14, fill=_PAINT[MASCULINE]),
            element("rect", x=across(1 - she), y=top, width=across(she), height=14, fill=_PAINT[FEMININE]),
        ]
        described.append(f"{label}: {names[MASCULINE]} {found[MASCULINE]:.0%}, {names[FEMININE]} {found[FEMININE]:.0%}")
    bottom = _HEAD + len(rows) * _ROW
    for share, anchor in ((0, "start"), (0.5, "middle"), (1, "end")):
        x = across(_LABELS + width * share)
        parts += [
            rule(x1=x, x2=x, y1=bottom - 3, y2=bottom + 2, opacity=0.5),
            text(f"{share:.0%}", x=x, y=bottom + 14, font_size=11, text_anchor=anchor, opacity=0.8),
        ]
    return chart(*parts, description="; ".join(described), height=bottom + 20, kind="occupations")
