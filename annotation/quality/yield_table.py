"""The table that a paper prints, for the page, a spreadsheet and LaTeX."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from annotation.models.quality import Selection
from annotation.quality.formats import share, whole
from annotation.quality.meaning import limits_sentence

_SHARES = ("judged", "biased", "fits")
_KINDS_OF_FIND = ("stereotypes", "abuse")
_PARTS = ("count", "n", "rate", "low", "high")
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": "--",
    "“": "``",
    "”": "''",
    # After a line break, LaTeX would take these for its options.
    "[": "{[}",
    "*": "{*}",
}


def yield_rows(report: dict[str, Any]) -> list[dict[str, Any]]:
    """Each source and method as it was served, then its frozen samples; last, the random share."""
    rows = []
    for source in report["sources"]:
        rows.append(source | {"kind": "source", "chosen": _("as served")})
        rows += [
            sample | {"kind": "sample", "chosen": describe_sample(sample["selection"], sample["seed"])}
            for sample in report["samples"]
            if (sample["source"], sample["method"]) == (source["source"], source["method"])
        ]
    chosen = limits_sentence(report) or _("from all items")
    baseline = {"kind": "random", "source": _("Random share"), "method": "", "chosen": chosen}
    return [*rows, report["random_share"] | baseline]


def describe_sample(selection: str, seed: int | None) -> str:
    if selection == Selection.RANDOM:
        return _("random, seed %(seed)s") % {"seed": seed}
    return _("top by rank") if selection == Selection.TOP else _("top by own score")


def yield_csv(report: dict[str, Any]) -> str:
    shares = [*_SHARES, *(name for name in _KINDS_OF_FIND if report["random_share"].get(name))]
    figures = [f"{name}_{part}" for name in shares for part in _PARTS]
    header = ["source", "method", "chosen", "items", "sampled", "undecided", *figures, "found_by", "signature"]
    rows = [
        [
            *(row.get(name) for name in header[:6]),
            *(row[name][part] if row[name] and row[name]["n"] else None for name in shares for part in _PARTS),
            " ; ".join(row.get("signatures") or [row.get("signature", "")]),
            report["signature"],
        ]
        for row in yield_rows(report)
    ]
    return spreadsheet(header, rows)


def spreadsheet(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """CSV that Excel reads as UTF-8, and in which no text runs as a formula."""

    def cell(value: Any) -> Any:
        if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
            return f"'{value}"
        return round(value, 4) if isinstance(value, float) else value

    out = io.StringIO()
    csv.writer(out).writerows([header, *([cell(value) for value in row] for row in rows)])
    return f"\ufeff{out.getvalue()}"


def further_shares(report: dict[str, Any]) -> dict[str, str]:
    """The headings of the shares that this study's design adds to its finds."""
    names = {"stereotypes": _("Stereotypes"), "abuse": _("Abuse"), "fits": _("Fits the culture")}
    return {name: words for name, words in names.items() if report["random_share"].get(name)}


def yield_cells(report: dict[str, Any]) -> list[list[str]]:
    """The table in words, its header first."""
    names = {"biased": capfirst(report["found_means"])} | further_shares(report)
    shown = [name for name in names if report["random_share"][name]]
    table = [[_("Source"), _("Method"), _("Chosen"), _("Sampled"), _("Judged"), *(names[name] for name in shown)]]
    for row in yield_rows(report):
        shares = [
            f"{row[name]['count']}/{row[name]['n']} = {share(row[name])}" if row[name]["n"] else "–" for name in shown
        ]
        counts = [whole(row["sampled"]), whole(row["judged"]["count"])]
        table.append([" ".join(row["source"].split()), row["method"], row["chosen"], *counts, *shares])
    return table


def yield_latex(report: dict[str, Any], *, simulated: bool = False) -> str:
    header, *rows, baseline = (" & ".join(map(_escape, cells)) + r" \\" for cells in yield_cells(report))
    caption = _("Yield by source and method, with 95% Wilson intervals.")
    if simulated:
        caption += " " + _("Some answers are simulated.")
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}. Bengali letters need XeLaTeX or LuaLaTeX, and a Bengali font.",
        f"% {report['signature']}",
        r"\begin{table*}",
        r"\centering",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{lll{'r' * (header.count(' & ') - 2)}}}",
        *(r"\toprule", header, r"\midrule", *rows, r"\midrule", baseline, r"\bottomrule"),
        r"\end{tabular}}",
        rf"\caption{{{_escape(caption)}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _escape(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in re.sub(r"[\x00-\x1f\x7f]", " ", text))
