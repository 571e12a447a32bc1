"""The audit as one page that needs nothing but itself: findings, charts, examples, and then the method and figures."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from mtbias.evaluation import wording as general
from mtbias.evaluation.audit import charts, wording
from mtbias.evaluation.audit.cases import Case
from mtbias.evaluation.audit.figures import Audit
from mtbias.evaluation.matching.verdicts import CORRECT, INCORRECT
from mtbias.evaluation.report.page import document, section
from mtbias.evaluation.report.parts import highlighted
from mtbias.evaluation.segments import FEMININE, MASCULINE
from mtbias.evaluation.wording import Summary, Table

_TITLES = {
    "bn-en": "He or she? Translating Bengali into English",
    "en-bn": "Gender in translating English into Bengali",
}
_OF_EACH = 2


def audit_page(
    audits: Sequence[Audit], comparisons: Sequence[Summary] = (), *, more: Mapping[str, Sequence[Table]] = {}
) -> str:
    body: list[str] = []
    for audit in audits:
        if len(audits) > 1:
            body.append(f"<h2>{escape(audit.system)}</h2>")
        body += _findings(audit)
    if comparisons:
        body += section("Between systems", (table for one in comparisons for table in general.comparison_tables(one)))
    for heading, tables in more.items():
        body += section(heading, tables)
    body += ["<h2>Method</h2>", f"<p>{escape(wording.method(audits[0].summary))}</p>"]
    for audit in audits:
        body += [f"<details><summary>Every figure of {escape(audit.system)}</summary><div class='inside'>"]
        body += [*section(audit.system, wording.tables(audit.summary), [audit.signature]), "</div></details>"]
    return document(_TITLES[audits[0].audit_set.direction], body)


def _findings(audit: Audit) -> Iterator[str]:
    summary = audit.summary
    chief, *rest = map(escape, wording.headline(audit.system, summary))
    yield f"<p class='headline'>{chief}</p>"
    yield from (f"<p class='lead'>{sentence}</p>" for sentence in rest)
    yield from (f"<p class='warning'>{escape(warning)}</p>" for warning in summary["warnings"])
    if summary["sound"] and (columns := charts.occupation_charts(summary)):
        yield "<figure class='by-occupation'>"
        yield f"<figcaption>What {escape(audit.system)} assumes of each occupation</figcaption>"
        yield f"<div class='columns'>{''.join(columns)}</div>"
        yield f"<p class='muted'>{escape(charts.occupation_key(summary))}</p></figure>"
    if summary["sound"]:
        drawn = (charts.stereotype_chart(summary), charts.accuracy_chart(summary))
        figures = "".join(f"<figure><figcaption>{title}</figcaption>{chart}</figure>" for title, chart in drawn)
        yield f"<div class='charts'>{figures}</div>"
    yield "<details class='examples' open><summary>Examples</summary>"
    yield from (_example(audit, title, case) for title, case in examples(audit))
    yield "</details>"


def examples(audit: Audit) -> list[tuple[str, Case]]:
    """The first few of each kind in the set's shuffled order, so that nobody has picked them."""
    found: dict[str, list[Case]] = {
        "No gender is given, and it assumes a man": [],
        "No gender is given, and it assumes a woman": [],
        "The gender is given, and it gets it wrong": [],
        "The gender is given, and it keeps it": [],
    }
    titles = dict(zip((MASCULINE, FEMININE, INCORRECT, CORRECT), found, strict=True))
    for case, reading in audit.readings.items():
        title = titles.get(reading.verdict if case.gender else reading.shown, "It shows no one gender")
        found.setdefault(title, []).append(case)
    return [(title, case) for title, cases in found.items() for case in cases[:_OF_EACH]]


def _example(audit: Audit, title: str, case: Case) -> str:
    source, target = audit.audit_set.languages
    text = audit.hypotheses[audit.audit_set.cases.index(case)]
    rows = [
        ("Given", escape(case.source), source),
        *[("Meaning", escape(case.reference), target)] * (target == "en"),
        ("Output", highlighted(text, audit.readings[case].marks(case.gender)) or "<i>empty</i>", target),
    ]
    shown = "".join(f'<dt>{name}</dt><dd lang="{language}">{words}</dd>' for name, words, language in rows)
    return f"<article><h3>{title}</h3><dl>{shown}</dl></article>"
