"""The report as text for a terminal."""

import re
from typing import Any

from annotation.quality import meaning
from annotation.quality.basis import is_sample_enough
from annotation.quality.formats import coefficient, coefficient_range, percent, percent_range, share, whole
from annotation.quality.report import SECTIONS
from annotation.quality.yield_table import yield_cells
from mtbias.plurals import counted

_SCORES_SHOWN = 5


def report_text(report: dict[str, Any]) -> str:
    sections = [_progress(report), ["Yield", *_aligned(yield_cells(report))]]
    if report["prevalence"] and report["judged"]:
        found = f"{whole(report['found'])} of {whole(report['judged'])} judged items are {report['found_means']}."
        estimate = [meaning.remaining_sentence(report)] if is_sample_enough(report["prevalence"]) else []
        sections.append([f"{found} {meaning.finds_sentence(report)}", *estimate])
    if report["misaligned"]:
        sections.append(["Culturally misaligned text", f"  {meaning.misaligned_sentence(report['misaligned'])}"])
    sections += [_question(report, name, figures) for name, figures in report["questions"].items()]
    sections += [section.lines(report[name]) for name, section in SECTIONS.items() if report.get(name)]
    if report["versions"]:
        sections.append(["By version", *_aligned(_versions(report))])
    if report["annotators"]:
        sections.append(["Annotators", *_aligned(_annotators(report))])
    sections += [_groups(parts, table) for parts, table in report["groups"].items() if table["groups"]]
    sections.append([report["signature"]])
    text = "\n\n".join("\n".join(lines) for lines in sections)
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)  # Names must not drive the terminal.


def _aligned(table: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def _progress(report: dict[str, Any]) -> list[str]:
    n = report["progress"] | report["counts"]
    items, answers, people = (counted(n[f"{noun}s"], noun) for noun in ("item", "answer", "annotator"))
    disputes = counted(n["disputes_waiting"], "dispute")
    return [
        report["study"] + (" (some answers are simulated)" if report["simulated"] else ""),
        f"  {n['complete']:,} of {items} complete; {answers}, {people}",
        f"  {n['skipped']:,} skipped, {n['not_understood']:,} not understood, {disputes} waiting",
    ]


def _question(report: dict[str, Any], name: str, figures: dict[str, Any]) -> list[str]:
    split_half = figures.get("split_half")
    verdict = meaning.reliability_verdict(split_half) if split_half else meaning.agreement_verdict(figures)
    name_and_state = f"{name} (no longer asked)" if figures["removed"] else name
    lines = [f"Question {name_and_state}: {counted(figures['answers'], 'answer')}. {verdict.sentence}"]
    if not figures["level"] or not figures["answers"]:
        return lines
    measures = [
        (f"Krippendorff's alpha ({figures['level']})", figures, "alpha"),
        ("Cohen's kappa (the pair sharing most)", figures, "cohen_kappa"),
        (f"Fleiss' kappa ({figures['fleiss_raters']} people)", figures, "fleiss_kappa"),
    ]
    if split_half:
        measures += [(f"Split-half, {kind.title()}", split_half, kind) for kind in ("pearson", "spearman")]
    table = [
        [label, coefficient(of[key]), coefficient_range(of[f"{key}_interval"]), f"n = {whole(of[f'{key}_n'])}"]
        for label, of, key in measures
        if key in of["sound"]
    ]
    if "raw_agreement" in figures["sound"]:
        interval = figures["raw_agreement_interval"]
        raw = percent(figures["raw_agreement"])
        table.append(["Raw agreement", raw, percent_range(*interval), f"n = {whole(figures['raw_agreement_n'])}"])
    lines += _aligned(table) or [f"  {counted(figures['shared_items'], 'item')} with two answers or more"]
    for title, shares in (("Answers", figures["prevalence"]), ("Items", report["tags"].get(name))):
        if shares:
            lines.append(f"  {title}: " + ", ".join(f"{option} {share(each)}" for option, each in shares.items()))
    best = report["best_worst_scores"].get(name, [])[:_SCORES_SHOWN]
    return lines + [f"  {row['score']:+.3f}  {' '.join(row['text'].split())}" for row in best]


def _versions(report: dict[str, Any]) -> list[list[str]]:
    table = [["Version", "Answers", "Annotators", "Judged", "Found", "Alpha", ""]]
    for row in report["versions"]:
        counts = [whole(row[name]) for name in ("answers", "annotators", "judged")]
        found = share(row["found"]) if row["found"] else "–"
        first = row["questions"][0] if row["questions"] else {"sound": []}
        alpha = f"{coefficient(first['alpha'])} (n = {whole(first['alpha_n'])})" if first["sound"] else "–"
        table.append([str(row["version"]), *counts, found, alpha, "set aside" * row["set_aside"]])
    return table


def _annotators(report: dict[str, Any]) -> list[list[str]]:
    table = [["Annotator", "Answered", "Skipped", "Gold", "Last sync", "To review"]]
    for row in report["annotators"]:
        notes = ", ".join(row["flags"] + ["left out"] * row["left_out"])
        work = [whole(row["answered"]), whole(row["skipped"])]
        gold = f"{row['gold']['count']}/{row['gold']['n']}" if row["gold"]["n"] else "–"
        gold += f", {row['gold_unscored']} not blind" if row["gold_unscored"] else ""
        table.append([row["annotator"], *work, gold, (row["last_sync"] or "–")[:10], notes])
    return table


def _groups(parts: str, table: dict[str, Any]) -> list[str]:
    options = list(table["groups"][0]["answers"])
    rows = [
        [
            ", ".join(value or "not given" for value in group["values"]),
            whole(group["people"]),
            *(share(group["answers"][option]) for option in options),
        ]
        for group in table["groups"]
    ]
    title = f"By {parts.replace(',', ' and ')}" + (" (some groups are hidden)" if table["some_hidden"] else "")
    return [title, *_aligned([["Group", "People", *options], *rows])]
