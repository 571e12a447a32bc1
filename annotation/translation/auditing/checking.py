"""Speakers check the audit's sentences in a study of their own, and their verdicts filter the set."""

from collections import defaultdict
from typing import NamedTuple

from annotation.exchange.importing.batches import whole_batches
from annotation.items.adding import Added, NewItem, add_items
from annotation.models.accounts import User
from annotation.models.studies import Study
from annotation.translation.answers import agreed, as_first_asked, findings
from mtbias.errors import UserError
from mtbias.evaluation.audit.cases import Case, all_cases
from mtbias.evaluation.audit.sets import AuditSet, names_of

TEMPLATE = "mt-audit-check"
ENOUGH = 3
"""A frame or a role goes whole once this many of its sentences are checked and most of them are rejected."""


class Verdicts(NamedTuple):
    checked: int
    rejected: int
    without: list[str]
    """For `audit_set`: segments' ids, `frame:ID` and `role:ID`."""


def checks_the_audit(study: Study) -> bool:
    return study.template == TEMPLATE


def add_sentences(*, study: Study, audit_set: AuditSet, by: User | None = None) -> Added:
    _require_template(study)
    items = [_item(audit_set.direction, case, row) for row, case in enumerate(audit_set.cases, 1)]
    with whole_batches(study=study, signature=audit_set.signature, by=by) as batches:
        return add_items(batch=batches.of(audit_set.name), items=items)


def verdicts_in(study: Study, direction: str) -> Verdicts:
    """A sentence is rejected if it is not natural, or if most people read another gender in it than was meant."""
    _require_template(study)
    cases = {f"{direction}:{case.id}": case for case in all_cases(direction)}
    unnatural, answers = findings(study), as_first_asked(study, study.answers.filter(counted=True))
    bad: dict[Case, bool] = {}
    for pk, ident, text in study.items.filter(retired=False, seen__gt=0).values_list("pk", "ident", "text"):
        # A verdict on other words, since edited here or in the set, says nothing of these.
        if pk in unnatural and (case := cases.get(ident)) and text == _bengali(direction, case):
            bad[case] = unnatural[pk] or agreed(answers[pk], "gender") not in ("", case.gender or "untold")
    units: dict[str, dict[tuple[str, str], bool]] = defaultdict(dict)
    for case, rejected in bad.items():
        for name in names_of(case)[1:]:
            units[name][case.unit] = rejected or units[name].get(case.unit, False)
    whole = [name for name, found in units.items() if len(found) >= ENOUGH and 2 * sum(found.values()) > len(found)]
    return Verdicts(len(bad), sum(bad.values()), sorted([*whole, *(case.id for case in bad if bad[case])]))


def rejected_lines(study: Study, direction: str) -> list[str]:
    """The file that `mtbias audit --without` reads."""
    verdicts = verdicts_in(study, direction)
    return [f"# {direction}: speakers checked {verdicts.checked} and rejected {verdicts.rejected}.", *verdicts.without]


def _require_template(study: Study) -> None:
    if not checks_the_audit(study):
        raise UserError("The audit's sentences are checked in a study made from the template {name}.", name=TEMPLATE)


def _bengali(direction: str, case: Case) -> str:
    return case.source if direction == "bn-en" else case.reference


def _item(direction: str, case: Case, row: int) -> NewItem:
    """A Bengali source stands alone, since its translation would give the gender away."""
    shown = {"lang": "bn"} | ({"source": case.source, "source_lang": "en"} if direction == "en-bn" else {})
    data = {name: getattr(case, name) for name in ("part", "gender", "frame", "role")}
    return NewItem(_bengali(direction, case), ident=f"{direction}:{case.id}", row=row, shown=shown, data=data)
