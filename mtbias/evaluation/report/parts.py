"""Charts and marked texts as markup. Whatever came from a user is escaped here."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape

from mtbias.charts import Axis, Range, range_chart
from mtbias.evaluation import english
from mtbias.evaluation.matching import find_matching
from mtbias.evaluation.matching.verdicts import Mark
from mtbias.evaluation.wording import ALL, MEASURES, Say, Summary, group_name


def marked(text: str, *, reference: str, contrastive: str, matching: str, gender: str = "") -> str:
    """The text with each deciding word in a <mark> of the class right, wrong or overruled."""
    if matching == english.MATCHING:
        return highlighted(text, english.marks(text, gender))
    return highlighted(text, find_matching(matching).marks(text, reference, contrastive))


def highlighted(text: str, marks: Iterable[Mark]) -> str:
    pieces, done = [], 0
    for start, end, kind in marks:
        if start >= done:
            pieces += [escape(text[done:start]), f'<mark class="{kind}">{escape(text[start:end])}</mark>']
            done = end
    return "".join(pieces) + escape(text[done:])


def charts(systems: Mapping[str, Summary], say: Say = str) -> Iterator[tuple[str, str]]:
    """A title and a chart for each measure: every system, by expected gender."""
    for measure, name in MEASURES.items():
        having = {system: summary for system, summary in systems.items() if measure in summary["intervals"]}
        rows = [
            Range(
                _label(system, say(group_name(group)), len(systems)), found[measure], low, high, hollow=place % 2 == 1
            )
            for system, summary in having.items()
            for place, (group, found) in enumerate((summary["by_gender"] or {ALL: summary}).items())
            for low, high in [found["intervals"][measure]]
        ]
        if rows:
            chance = 0.5 if measure in ("summed_accuracy", "mean_accuracy") else None
            yield say(name), range_chart(rows, axis=Axis(say(name)), title=say(name), reference=chance)


def _label(system: str, group: str, systems: int) -> str:
    if systems == 1:
        return group
    # A chart's labels do not wrap, and files' names mostly differ at their ends.
    return f"{system if len(system) <= 22 else '…' + system[-21:]}: {group}"
