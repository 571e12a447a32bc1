"""How the ledger follows what is received and erased."""

from collections.abc import Collection
from typing import Any

from annotation.database import in_chunks
from annotation.jobs.kinds import every
from annotation.models.people import Participant
from annotation.models.studies import Study
from annotation.pay.claims import close_old_accounts, credit_unstored, keep_only_counts, note_gone
from annotation.pay.credits import credit_stored, take_back_from_leavers, uncredit
from annotation.records.delivery import Delivery
from annotation.records.kinds import named, record_kind
from annotation.records.receiving import ON_DELIVERED, ON_STORED
from annotation.records.withdrawal import ON_MISFILED, Withdrawal, on_withdrawal

ON_STORED.append(credit_stored)
ON_DELIVERED.append(credit_unstored)
every(3600)(close_old_accounts)


@record_kind("work")
def take_work(delivery: Delivery, participant: Participant | None, content: dict[str, Any]) -> None:
    """What a phone tells a restored server that somebody did. `credit_unstored` reads it."""
    named(participant)


@on_withdrawal
def keep_what_is_owed(participant: Participant, withdrawal: Withdrawal) -> None:
    keep_only_counts(participant)
    for study in withdrawal.studies:
        for chunk in in_chunks(withdrawal.item_ids):
            note_gone(study, study.items.filter(pk__in=chunk).values_list("pk", flat=True))


def _unfile(study: Study, record_ids: Collection[str], answers: list[tuple[int, int, str]]) -> None:
    uncredit(study, answers)
    take_back_from_leavers(study, record_ids)


ON_MISFILED.append(_unfile)
