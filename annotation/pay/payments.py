"""Marking that money was handed over, and taking that back. Uthan moves none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation import audit
from annotation.models.accounts import User
from annotation.models.pay import Payment, new_key
from annotation.models.studies import Study, lock_study
from annotation.pay.claims import account_of
from annotation.pay.ledger import Line, ledger
from annotation.pay.money import figure, money, read_amount
from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.keys import latin_digits


class Due(NamedTuple):
    """What a page showed of one person."""

    uid: str
    amount: Decimal
    entries: int

    @classmethod
    def of(cls, line: Line) -> "Due":
        return cls(line.uid, line.owed, line.entries)


@dataclass
class Marked:
    key: str = field(default_factory=new_key)
    """Names these payments, so that they can be reversed."""
    paid: dict[str, Decimal] = field(default_factory=dict)
    """By code."""
    passed_over: list[str] = field(default_factory=list)
    """The codes of those whose payments changed after the page was drawn."""


@transaction.atomic
def mark_paid(*, study: Study, dues: Sequence[Due], by: User | None) -> Marked:
    """At the amounts given, whatever was earned since: those are what was handed over."""
    lock_study(study.pk)
    lines, marked = {line.uid: line for line in ledger(study)}, Marked()
    for due in dues:
        if due.amount <= 0:
            raise UserError(Message("A payment must be more than zero."))
        if not (line := lines.get(due.uid)):
            raise UserError(Message("The ledger has nobody with that code."))
        if line.entries != due.entries:
            marked.passed_over.append(line.code)
            continue
        account = account_of(study, uid=line.uid, code=line.code, session_key=line.session_key)
        account.payments.create(key=marked.key, amount=due.amount)
        line.entries += 1
        marked.paid[line.code] = due.amount
        details = {"amount": figure(due.amount), "currency": line.currency, "payment": marked.key}
        audit.record(by=by, action="payment.marked", study=study, subject=line.code, **details)
    return marked


def part_of(due: Due, amount: object, currency: str) -> Due:
    """Some or all of what is due. More is likelier a slip than an advance."""
    if (given := read_amount(amount)) > due.amount:
        raise UserError(
            "{amount} is more than the {owed} that they are owed.",
            amount=money(given, currency),
            owed=money(max(due.amount, Decimal(0)), currency),
        )
    return due._replace(amount=given)


def find_line(study: Study, code: str) -> Line:
    if line := next((one for one in ledger(study) if one.code == latin_digits(code).strip()), None):
        return line
    raise UserError("The ledger has nobody with the code “{code}”.", code=code[:150])


@transaction.atomic
def pay_person(
    *, study: Study, code: str, by: User | None, amount: object = None, paid_before: object = None
) -> Marked:
    """Without `amount`, all that they are owed. With `paid_before`, only if that is what they have had so far."""
    lock_study(study.pk)
    line = find_line(study, code)
    if paid_before is not None and read_amount(paid_before) != line.paid:
        raise UserError(
            "{code} has been paid {paid} so far, so nothing was marked.", code=line.code, paid=figure(line.paid)
        )
    if line.owed <= 0:
        raise UserError("{code} is owed nothing.", code=line.code)
    due = Due.of(line) if amount is None else part_of(Due.of(line), amount, line.currency)
    return mark_paid(study=study, dues=[due], by=by)


def payday(*, study: Study, by: User | None) -> Marked:
    """Everyone's balance as it stands."""
    return mark_paid(study=study, dues=[Due.of(line) for line in ledger(study) if line.owed > 0], by=by)


def payments_of(study: Study) -> QuerySet[Payment]:
    return Payment.objects.filter(account__study=study).select_related("account")


@transaction.atomic
def reverse_payment(*, study: Study, key: str, by: User | None, code: str = "") -> int:
    """A whole payday, or one person's part of it. The rows stay. Returns how many were not reversed already."""
    lock_study(study.pk)
    payments = payments_of(study).filter(key=key)
    if code:
        payments = payments.filter(account__person=find_line(study, code).uid)
    if not payments.exists():
        raise UserError("This study has no payment “{key}”.", key=key[:40])
    standing = list(payments.filter(reversed_at=None))
    for payment in standing:
        Payment.objects.filter(pk=payment.pk).update(reversed_at=timezone.now())
        details = {"amount": figure(payment.amount), "payment": key}
        audit.record(by=by, action="payment.reversed", study=study, subject=payment.account.code, **details)
    return len(standing)
