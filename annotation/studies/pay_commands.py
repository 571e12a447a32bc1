"""`uthan earnings` and `uthan pay`. They are here because the ledger's floor is below the one that finds a study."""

from pathlib import Path
from typing import Any

import click

from annotation import audit
from annotation.models.studies import Role, Study
from annotation.pay import payments
from annotation.pay.ledger import Line, ledger, totals
from annotation.pay.money import figure, money
from annotation.pay.rates import Rates, revise_rates
from annotation.pay.sheet import earnings_sheet
from annotation.studies.creating import find_study
from mtbias.atomic import replacing
from mtbias.console import emit, json_option, warn
from mtbias.errors import UserError


def _as_json(line: Line) -> dict[str, Any]:
    plain = {name: getattr(line, name) for name in ("code", "answers", "recordings", "currency", "withdrawn")}
    return plain | {name: figure(getattr(line, name)) for name in ("earned", "paid", "owed")}


@click.command()
@click.argument("slug")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The sheet to write: FILE.xlsx.")
@json_option
def earnings(slug: str, output: Path | None, as_json: bool) -> None:
    """Say what each person has earned, was paid and is owed. Uthan moves no money."""
    study = find_study(slug)
    if output and output.suffix.lower() != ".xlsx":
        raise UserError(f"The earnings sheet is an Excel file, so {output.name} must end in .xlsx.")
    lines = ledger(study)
    said = (
        []
        if output
        else [f"{one.code}: {one.answers:,} answers, owed {money(one.owed, one.currency)}" for one in lines]
    )
    for total in totals(lines):
        earned, paid, owed = (money(amount, total.currency) for amount in (total.earned, total.paid, total.owed))
        said.append(f"Earned {earned}, paid {paid}, owed {owed}.")
    if output:
        with replacing(output) as temporary:
            temporary.write_bytes(earnings_sheet(study=study, lines=lines, role=Role.RESEARCHER))
        audit.record(by=None, action="earnings.exported", study=study)
        said.append(f"Wrote {output}. People: {len(lines):,}.")
    _warn_of_unpriced(study, lines)
    emit({"people": [_as_json(line) for line in lines]}, as_json=as_json, text="\n".join(said) or "Nobody has joined.")


def _warn_of_unpriced(study: Study, lines: list[Line]) -> None:
    if unpriced := sum(line.unpriced for line in lines):
        first = "" if study.rates.exists() else f"`uthan pay rate {study.slug} AMOUNT`, then "
        warn(
            f"Answers from before any rate, which have earned nothing: {unpriced:,}. "
            f"To pay for them: {first}`uthan pay rate {study.slug} AMOUNT --earlier`."
        )


@click.group()
def pay() -> None:
    """Set rates, and keep count of payments. Uthan moves no money."""


@pay.command()
@click.argument("slug")
@click.argument("amount", required=False)
@click.option("--currency", help="Such as ৳ or INR.")
@click.option("--recording", metavar="AMOUNT", help="The pay for each recording, on top of its answer's.")
@click.option("--attending", metavar="AMOUNT", help="The pay for coming to a field session.")
@click.option("--correct", metavar="KEY", help="Put this mistyped rate right, for all the work done at it.")
@click.option("--earlier", is_flag=True, help="Price the work that was done before any rate was set.")
@json_option
def rate(
    slug: str, amount: str | None, correct: str | None, earlier: bool, as_json: bool, **others: str | None
) -> None:
    """Set the pay for an answer from now on, and list the study's rates."""
    study = find_study(slug)
    changes = {
        "for_answer": amount,
        "for_recording": others["recording"],
        "for_attending": others["attending"],
        "currency": others["currency"],
    }
    if correct and earlier:
        raise UserError("Give --correct or --earlier, and not both.")
    if all(value is None for value in changes.values()):
        if correct or earlier:
            raise UserError("Give the amount for an answer.")
    else:
        revise_rates(study=study, changes=changes, corrects=correct, earlier=earlier, by=None)
        if not (correct or earlier):
            _warn_of_unpriced(study, ledger(study))
    rates = list(study.rates.order_by("pk"))
    said = [
        f"{one.key}  {one.since:%Y-%m-%d}  {one.scope}: {money(one.for_answer, one.currency)} an answer, "
        f"{figure(one.for_recording)} a recording, {figure(one.for_attending)} for attending"
        for one in rates
    ]
    listed = [{"key": one.key, "scope": one.scope, **Rates.of(one).stored()} for one in rates]
    emit({"rates": listed}, as_json=as_json, text="\n".join(said) or "The study has no rate.")


@pay.command()
@click.argument("slug")
@click.argument("code", required=False)
@click.argument("amount", required=False)
@click.option("--everyone", is_flag=True, help="A payday: everyone's balance as it stands.")
@json_option
def mark(slug: str, code: str | None, amount: str | None, everyone: bool, as_json: bool) -> None:
    """Note that someone was paid: AMOUNT, or all that they are owed."""
    study = find_study(slug)
    if bool(code) == everyone:
        raise UserError("Give a person's code, or --everyone.")
    if code:
        marked = payments.pay_person(study=study, code=code, amount=amount, by=None)
    else:
        marked = payments.payday(study=study, by=None)
    paid = {code: figure(amount) for code, amount in marked.paid.items()}
    said = [*(f"{code}: {amount}" for code, amount in paid.items()), f"To undo: uthan pay reverse {slug} {marked.key}"]
    result = {"payment": marked.key if paid else None, "paid": paid}
    emit(result, as_json=as_json, text="\n".join(said) if paid else "Nobody is owed anything.")


@pay.command()
@click.argument("slug")
@click.argument("payment")
@click.option("--code", default="", help="Only this person's part of a payday.")
@json_option
def reverse(slug: str, payment: str, code: str, as_json: bool) -> None:
    """Take back a payment, or a payday, that was marked by mistake."""
    count = payments.reverse_payment(study=find_study(slug), key=payment, code=code, by=None)
    emit({"reversed": count}, as_json=as_json, text=f"Payments reversed: {count}.")
