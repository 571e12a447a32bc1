"""Work that was done and money that was handed over stay so, when an older backup takes a study's place."""

from dataclasses import dataclass, field
from typing import Self, TypeVar

from django.db.models import Model

from annotation.database import in_chunks
from annotation.models.pay import Account, Credit, KeptRate, Payment, Rate
from annotation.models.people import Kind
from annotation.models.studies import Study
from annotation.pay.claims import blinded, note_gone
from annotation.pay.ledger import Line, ledger

Row = TypeVar("Row", bound=Model)


def _copy(row: Row, **changes: object) -> Row:
    fields = {one.attname: getattr(row, one.attname) for one in row._meta.concrete_fields if not one.primary_key}
    return type(row)(**fields | changes)


@dataclass
class Books:
    """A study's whole ledger, held in memory while its tables are replaced."""

    rates: list[Rate] = field(default_factory=list)
    kept: list[KeptRate] = field(default_factory=list)
    credits: list[Credit] = field(default_factory=list)
    accounts: dict[str, Account] = field(default_factory=dict)
    payments: list[Payment] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    items: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, study: Study) -> Self:
        return cls(
            rates=list(study.rates.order_by("pk")),
            kept=list(study.kept_rates.all()),
            credits=list(study.credits.all()),
            accounts={account.person: account for account in study.accounts.all()},
            payments=list(Payment.objects.filter(account__study=study).select_related("account").order_by("pk")),
            lines=ledger(study),
            items={*study.items.values_list("pk", flat=True), *study.gone_items.values_list("item", flat=True)},
        )

    def carry_into(self, study: Study) -> None:
        """Call it once the restored study has been told of withdrawals. Of two copies of a row, the later stands."""
        self._carry_rates(study)
        # The backup may have them only as a name on the roster, and the ledger has no line for those.
        for uids in in_chunks([line.uid for line in self.lines]):
            study.participants.filter(uid__in=uids, kind=Kind.LISTED).update(kind=Kind.PHONE)
        closed = set(study.accounts.filter(closed=True).values_list("person", flat=True))
        accounts = self._carry_accounts(study)
        self._carry_credits(study, accounts, closed)
        for payment in self.payments:
            known, _ = accounts[payment.account.person].payments.get_or_create(
                key=payment.key, defaults={"amount": payment.amount, "at": payment.at}
            )
            Payment.objects.filter(pk=known.pk, reversed_at=None).update(reversed_at=payment.reversed_at)
        note_gone(study, self.items - set(study.items.values_list("pk", flat=True)))

    def _carry_rates(self, study: Study) -> None:
        restored = {rate.key: rate for rate in study.rates.all()}
        for rate in self.rates:
            known = restored.get(rate.key)
            if not known or rate.corrections > known.corrections:
                _copy(rate, study_id=study.pk, id=known and known.pk).save()
        for kept in self.kept:
            known_row, _ = study.kept_rates.get_or_create(session_key=kept.session_key, defaults={"rate": kept.rate})
            if kept.rate and kept.rate not in restored:
                study.kept_rates.filter(pk=known_row.pk).update(rate=kept.rate)

    def _carry_accounts(self, study: Study) -> dict[str, Account]:
        accounts = {account.person: account for account in study.accounts.all()}
        here = set(study.participants.values_list("uid", flat=True))
        for line in self.lines:
            if line.uid not in accounts and (line.uid in self.accounts or (line.earned and line.uid not in here)):
                accounts[line.uid] = study.accounts.create(
                    person=line.uid, code=line.code, session_key=line.session_key
                )
        for uid, was in self.accounts.items():
            if account := accounts.get(uid):
                account.left_at, account.closed = was.left_at or account.left_at, was.closed or account.closed
                account.save()
        return accounts

    def _carry_credits(self, study: Study, accounts: dict[str, Account], closed: set[str]) -> None:
        # Totals cannot be merged, so an account that was closed is taken whole.
        for uid in (uid for uid, account in self.accounts.items() if account.closed and uid not in closed):
            study.credits.filter(person=uid).delete()
        restored = {(one.person, one.task): one for one in study.credits.all()}
        new = []
        for credit in (one for one in self.credits if one.person not in closed):
            left = credit.person in accounts and accounts[credit.person].left_at
            task = blinded(credit.person, credit.task) if left else credit.task
            known = restored.get((credit.person, task))
            if not known:
                new.append(_copy(credit, study_id=study.pk, task=task))
            elif credit.changes >= known.changes and (credit.changes or credit.record != known.record):
                _copy(credit, study_id=study.pk, task=task, id=known.pk).save()
        Credit.objects.bulk_create(new, batch_size=500)
