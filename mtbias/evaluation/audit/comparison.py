"""Paired tests between systems that were audited on the same segments."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from mtbias.errors import UserError
from mtbias.evaluation.audit.cases import CUED, UNCUED, Case
from mtbias.evaluation.audit.figures import Audit, Gap, gaps_among
from mtbias.evaluation.audit.intervals import crossed_difference
from mtbias.evaluation.comparison import adjusted, gap_change, withhold_if_unsound
from mtbias.evaluation.differences import Estimate, mcnemar, paired_difference
from mtbias.evaluation.segments import FEMININE, MASCULINE

Outcomes = Mapping[Case, bool]


def compare_audits(audits: Sequence[Audit]) -> list[dict[str, Any]]:
    """For every two systems, the later less the earlier, in the shape of `comparison.compare`."""
    return adjusted([_compare(before, after) for before, after in combinations(audits, 2)])


def _compare(before: Audit, after: Audit) -> dict[str, Any]:
    if list(before.audit_set.cases) != list(after.audit_set.cases):
        raise UserError(
            "{first} and {second} translated different sets and cannot be paired.",
            first=before.system,
            second=after.system,
        )
    cued, uncued = before.part(CUED), before.part(UNCUED)
    differences = []
    for gender in (None, MASCULINE, FEMININE):
        cases = [case for case in cued if gender in (None, case.gender)]
        differences.append({"measure": "accuracy", "gender": gender, **_test(after.right(cases), before.right(cases))})
    for shown in (MASCULINE, FEMININE):
        found = _test(after.showing(shown, uncued), before.showing(shown, uncued))
        differences.append({"measure": f"uncued_{shown}", "gender": None, **found})
    changes = [
        gap.names | gap_change(before.gap(gap).value, after.gap(gap).value, _change(gap, before, after))
        for gap in gaps_among(cued)
        if gap.kind in ("gender", "stereotype")
    ]
    comparison = {"baseline": before.system, "system": after.system, "differences": differences, "gap_changes": changes}
    withhold_if_unsound(comparison, before.summary, after.summary)
    return comparison


def _test(first: Outcomes, second: Outcomes) -> dict[str, float]:
    paired = list(first.values()), list(second.values())
    estimate, p = crossed_difference(first, second, plain=paired_difference(*paired))
    return estimate._asdict() | {"p": max(p, mcnemar(*paired))}


def _change(gap: Gap, before: Audit, after: Audit) -> Estimate:
    plain, moves = [], []
    for cases in (gap.firsts, gap.seconds):
        was, now = before.right(cases), after.right(cases)
        plain.append(paired_difference(list(now.values()), list(was.values())))
        moves.append({case: now[case] - was[case] for case in cases})
    return crossed_difference(moves[0], moves[1], plain=plain[0].minus(plain[1]))[0]
