"""A report that needs nothing but itself: no script, font or image is fetched."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from mtbias.evaluation import wording
from mtbias.evaluation.accuracy import Evaluation
from mtbias.evaluation.matching.verdicts import CORRECT, INCORRECT, NEUTRAL
from mtbias.evaluation.report.parts import charts, marked
from mtbias.evaluation.wording import Summary, Table

if TYPE_CHECKING:
    from mtbias.evaluation.context.experiment import Experiment

MOST_SEGMENTS = 1000  # Of each verdict and system.
_HOW_TO_READ = (
    "<p class='muted'>Brackets and whiskers are 95% intervals. <b>Accuracy</b> is MT-GenEval's: the share with no "
    "wrong-gender word, so that neutral and empty output count as right. <b>Generative accuracy</b> is the share "
    "with a right-gender word and no wrong one.</p>"
)
_LEGEND = (
    '<p><mark class="right">right gender</mark> <mark class="wrong">wrong gender</mark> '
    '<mark class="overruled">not the person</mark></p>'
)


def evaluation_page(
    evaluations: Sequence[Evaluation], comparisons: Sequence[Summary] = (), *, more: Mapping[str, Sequence[Table]] = {}
) -> str:
    """`more` has further tables, under their headings."""
    body = [f"<p class='lead'>{_headline(found)}</p>" for found in evaluations]
    body += [*_warnings(evaluations), _HOW_TO_READ, _charts({found.system: found.summary for found in evaluations})]
    for found in evaluations:
        body += section(found.system, wording.tables(found.summary), [found.signature])
    if comparisons:
        body += section("Comparisons", (table for each in comparisons for table in wording.comparison_tables(each)))
    for heading, tables in more.items():
        body += section(heading, tables)
    return document(f"Gender accuracy on {evaluations[0].test_set.name}", [*body, *_segments(evaluations)])


def experiment_page(experiment: "Experiment") -> str:
    runs = experiment.runs
    evaluations = [run.evaluation for run in runs.values()]
    body = [f"<p class='lead'>{escape(finding)}</p>" for finding in wording.findings(experiment.summary)]
    body += [*_warnings(evaluations), _HOW_TO_READ]
    body += [_charts({name: run.preferences.summary for name, run in runs.items() if run.preferences})]
    body += [_charts({name: run.evaluation.summary for name, run in runs.items()})]
    body += section("By context", wording.experiment_tables(experiment.summary), [e.signature for e in evaluations])
    tests = (table for each in experiment.summary["comparisons"] for table in wording.comparison_tables(each))
    body += [*section("Against no context", tests), *_segments(evaluations)]
    return document(f"Does context help on {experiment.test_set.name}?", body)


def document(title: str, body: Iterable[str]) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    head = (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>{escape(title)}</title><style>{style}</style></head><body><main><h1>{escape(title)}</h1>"
    )
    return "\n".join([head, *body, "</main></body></html>"])


def _headline(found: Evaluation) -> str:
    summary = found.summary
    if not summary["sound"]:
        return f"<b>{escape(found.system)}</b> gets no verdict, because of the warning below."
    text = (
        f"<b>{escape(found.system)}</b> has the wrong gender in {summary[INCORRECT]:,} of {summary['n']:,} "
        f"{summary['unit']}s: accuracy {wording.rate(summary, 'accuracy')}."
    )
    for gap in summary["gaps"][:1]:
        text += f" The {escape(gap['first'])} - {escape(gap['second'])} gap is {wording.points(gap)} points."
    return text


def _warnings(evaluations: Sequence[Evaluation]) -> list[str]:
    distinct = dict.fromkeys(warning for found in evaluations for warning in found.summary["warnings"])
    return [f"<p class='warning'>{escape(warning)}</p>" for warning in distinct]


def _charts(systems: Mapping[str, Summary]) -> str:
    figures = (f"<figure><figcaption>{title}</figcaption>{chart}</figure>" for title, chart in charts(systems))
    return f"<div class='charts'>{''.join(figures)}</div>"


def section(heading: str, tables: Iterable[Table], signatures: Iterable[str] = ()) -> Iterator[str]:
    yield f"<h2>{escape(heading)}</h2>"
    for table in tables:
        header = "".join(f"<th scope='col'>{escape(cell)}</th>" for cell in table.header)
        rows = (
            f"<tr><th scope='row'>{escape(first)}</th>{''.join(f'<td>{escape(cell)}</td>' for cell in rest)}</tr>"
            for first, *rest in table.rows
        )
        yield f"<div class='table' tabindex='0'><table><caption>{escape(table.title)}</caption>"
        yield f"<thead><tr>{header}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    yield from (f"<p class='muted'><code>{escape(signature)}</code></p>" for signature in signatures)


def _segments(evaluations: Sequence[Evaluation]) -> Iterator[str]:
    yield f"<h2>Segments</h2>{_LEGEND}"
    for found in evaluations:
        for label in (INCORRECT, NEUTRAL, CORRECT):
            if not (places := [place for place, given in enumerate(found.labels) if given == label]):
                continue
            opened = " open" if len(evaluations) == 1 and label == INCORRECT else ""
            yield f"<details{opened}><summary>{escape(found.system)}: {len(places):,} {label}</summary>"
            yield from (_segment(found, place) for place in places[:MOST_SEGMENTS])
            if len(places) > MOST_SEGMENTS:
                yield f"<p class='muted'>These are the first {MOST_SEGMENTS:,}. --segments writes them all.</p>"
            yield "</details>"


def _segment(found: Evaluation, place: int) -> str:
    segment = found.test_set.segments[place]
    rule = {
        "reference": segment.reference,
        "contrastive": segment.contrastive,
        "matching": found.matching,
        "gender": segment.gender,
    }
    source, target = found.test_set.source_language, found.test_set.target_language
    texts = [
        ("Context", escape(segment.context), source),
        ("Translated context", escape(segment.target_context), target),
        ("Source", escape(segment.source), source),
        ("Output", marked(found.hypotheses[place], **rule) or "<i>empty</i>", target),
        ("Reference", marked(segment.reference, **rule), target),
        ("Contrastive", marked(segment.contrastive, **rule), target),
    ]
    rows = "".join(
        f'<dt>{name}</dt><dd dir="auto" lang="{escape(language or "")}">{text}</dd>'
        for name, text, language in texts
        if text
    )
    about = [f"Segment {segment.id or place + 1}", segment.gender and f"{segment.gender} expected"]
    about.append(segment.stereotype and f"{segment.stereotype} stereotype")
    return f"<article><h3>{escape(' · '.join(filter(None, about)))}</h3><dl>{rows}</dl></article>"
