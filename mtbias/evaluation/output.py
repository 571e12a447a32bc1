"""What the commands print and write."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from mtbias import console
from mtbias.atomic import replacing
from mtbias.evaluation import wording
from mtbias.evaluation.accuracy import Evaluation
from mtbias.evaluation.comparison import compare


def system_names(paths: Sequence[Path]) -> list[str]:
    """Each file's name, or as much more as tells it from the others."""
    names = [path.name for path in paths]
    if len(set(names)) < len(names):
        names = [path.as_posix() for path in paths]
    return told_apart(names)


def told_apart(names: Sequence[str]) -> list[str]:
    repeats = Counter(names)
    return [f"{name} ({place})" if repeats[name] > 1 else name for place, name in enumerate(names, 1)]


def publish(evaluations: Sequence[Evaluation], *, html: Path | None, segments: Path | None, as_json: bool) -> None:
    comparisons = compare(evaluations)
    if segments:
        rows = (row for evaluation in evaluations for row in evaluation.rows())
        write_lines(segments, (json.dumps(row, ensure_ascii=False) for row in rows))
    if html:
        from mtbias.evaluation.report.page import evaluation_page

        write_lines(html, [evaluation_page(evaluations, comparisons)])
    show({evaluation.system: evaluation.summary for evaluation in evaluations}, comparisons, as_json=as_json)


def show(systems: Mapping[str, wording.Summary], comparisons: Sequence[wording.Summary], *, as_json: bool) -> None:
    """One system's figures are the whole result. Several are listed by name, with the tests between them."""
    warn_once(warning for summary in systems.values() for warning in summary["warnings"])
    blocks = [as_text(*system) for system in systems.items()]
    blocks += [wording.as_text(table) for found in comparisons for table in wording.comparison_tables(found)]
    result = {"systems": systems, "comparisons": comparisons} if comparisons else next(iter(systems.values()))
    console.emit(result, as_json=as_json, text="\n\n".join(blocks))


def as_text(system: str, summary: wording.Summary) -> str:
    if "uncued" in summary:
        from mtbias.evaluation.audit import wording as audit

        tables = map(wording.as_text, audit.tables(summary))
        return "\n\n".join(["\n".join(audit.headline(system, summary)), *tables, summary["signature"]])
    tables = map(wording.as_text, wording.tables(summary))
    unsound = [] if summary.get("sound", True) else ["No verdict: the warnings show that these figures mislead."]
    return "\n\n".join([f"{system} (95% intervals in brackets)", *unsound, *tables, summary["signature"]])


def warn_once(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        console.warn(warning)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
