"""Work whose answers cannot be stored, and is owed all the same: its author withdrew, or its item or answer is gone.

A withdrawn person's credits are blinded, so that late work is paid once and nothing says which items they answered.
When no more can come they become plain totals.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotation.database import in_chunks
from annotation.design.types import TEXT
from annotation.models.answers import Answer, Entry
from annotation.models.pay import Account, Credit, GoneItem
from annotation.models.people import Kind, Participant, Phone
from annotation.models.studies import Study
from annotation.numbering import was_restored
from annotation.pay.credits import BLINDED, Work, change, earns, take_back_from_leavers, work_in
from annotation.pay.rates import Tariff
from annotation.pay.sessions import FIELD
from annotation.records.delivery import Delivery, designs_of
from annotation.records.shapes import ID_PATTERN, Incoming

LATE_WORK = timedelta(days=60)
_MOST_CLAIMS = 50_000


def blinded(person: str, task: str) -> str:
    if task == Credit.ATTENDING or task.startswith(BLINDED):
        return task
    return BLINDED + salted_hmac("pay", f"{person} {task}", algorithm="sha256").hexdigest()[:24]


def account_of(study: Study, *, uid: str, code: str, session_key: str) -> Account:
    return study.accounts.get_or_create(person=uid, defaults={"code": code, "session_key": session_key})[0]


def note_gone(study: Study, item_ids: Iterable[int]) -> None:
    if study.phones.exists():
        rows = [GoneItem(study=study, item=item) for item in item_ids]
        GoneItem.objects.bulk_create(rows, batch_size=2000, ignore_conflicts=True)


def keep_only_counts(person: Participant) -> None:
    """Their part of a withdrawal. Answers that wait for a researcher can never be accepted now, so they are paid."""
    if not earns(person) or person.kind == Kind.LISTED:
        return
    study = person.study
    held = study.held_records.filter(person=person.uid, resolution="").select_related("phone").order_by("pk")
    waiting = [
        json.loads(one.payload) for one in held if one.phone and _trusted(one.phone) and _knows(one.phone, person)
    ]
    claim(study, person, waiting)
    credits = list(study.credits.filter(person=person.uid))
    for credit in credits:
        credit.task = blinded(person.uid, credit.task)
    Credit.objects.bulk_update(credits, ["task"], batch_size=200)
    account = account_of(study, uid=person.uid, code=person.code, session_key=person.session_key)
    study.accounts.filter(pk=account.pk).update(left_at=timezone.now())


def _trusted(phone: Phone) -> bool:
    return phone.stray or not phone.revoked


def _knows(phone: Phone, person: Participant) -> bool:
    return (bool(phone.session_key) and phone.session_key == person.session_key) or person.phones.contains(phone)


def credit_unstored(delivery: Delivery, incoming: Sequence[Incoming]) -> None:
    study, phone, receipt = delivery.study, delivery.phone, delivery.receipt
    if phone and not _trusted(phone):
        return
    held = [one for one in incoming if phone and one.person and one.id in receipt.held and one.kind == "answer"]
    gone = _among_gone(study, _items_of(one.content for one in held))
    late = {one.id for one in held if _items_of([one.content]) & gone}
    dropped, stored = set(receipt.dropped), set(receipt.stored)
    records, leaving = defaultdict[str, list[dict[str, Any]]](list), set()
    for one in incoming:
        person = delivery.people.get(one.person)
        if not (person and delivery.speaks_for(person) and earns(person, delivery.via)):
            continue
        if one.kind in ("withdrawal", "work") and (one.id in stored or one.id in dropped):
            records[person.uid] += _listed_in(one.content, lost=was_restored(study))
            if one.kind == "withdrawal" and person.withdrawn_at:
                leaving.add(person.uid)
        elif one.id in late or (one.id in dropped and person.withdrawn_at):
            records[person.uid].append(one.content)
    for uid, theirs in records.items():
        claim(study, delivery.people[uid], theirs)
    for person in (delivery.people[uid] for uid in leaving):
        if phone and not person.session_key and person.phones.count() == 1:
            close_account(study, person.uid)


def _listed_in(content: dict[str, Any], *, lost: bool) -> Iterator[dict[str, Any]]:
    """`done` had its receipts, and matters only if some were `lost`. `unsent` is records without their words."""
    done, unsent = (given if isinstance(given := content.get(name), list) else [] for name in ("done", "unsent"))
    for entry in done[:_MOST_CLAIMS] if lost else ():
        if isinstance(entry, list) and len(entry) == 3:
            yield dict(zip(("item", "rate", "recordings"), entry, strict=True)) | {"id": ""}
    yield from (one for one in unsent[:_MOST_CLAIMS] if isinstance(one, dict))


def _items_of(records: Iterable[dict[str, Any]]) -> set[int]:
    return {item for one in records if type(item := one.get("item")) is int and 0 < item < 2**63}


def _among_gone(study: Study, item_ids: set[int]) -> set[int]:
    chunks = in_chunks(sorted(item_ids))
    return {pk for chunk in chunks for pk in study.gone_items.filter(item__in=chunk).values_list("item", flat=True)}


def _sound(study: Study, person: Participant, records: Sequence[dict[str, Any]]) -> Iterator[tuple[Work, str]]:
    """The work in these records, each with the id that it replaces. Nothing has checked them yet."""
    tariff, items = Tariff(study), _items_of(records)
    known = _among_gone(study, items)
    for chunk in in_chunks(sorted(items)):
        known.update(study.items.filter(pk__in=chunk).values_list("pk", flat=True))
    spoken = max(sum(one.kind is TEXT for one in design.questions) for design in designs_of(study).values())
    for one in records:
        kind, name, replaces = one.get("kind", "answer"), one.get("id"), one.get("supersedes")
        if not isinstance(name, str) or (name and not re.fullmatch(ID_PATTERN, name)):
            continue
        if not (_items_of([one]) & known if kind == "answer" else person.session_key):
            continue
        if work := work_in(one | {"person": person.uid}, tariff.key_for(one.get("rate"), person.session_key)):
            if kind == "answer" and work.answers:
                said = one.get("recordings")
                work = work._replace(recordings=min(max(said if type(said) is int else work.recordings, 0), spoken))
            yield work, replaces if isinstance(replaces, str) and re.fullmatch(ID_PATTERN, replaces) else ""


def _replaced(study: Study, record_ids: list[str]) -> set[str]:
    """Those that were moved to somebody else."""
    found: set[str] = set()
    for chunk in in_chunks(record_ids):
        moves = Answer.objects.filter(study=study, supersedes__gt="", supersedes__in=chunk, may_move=True)
        erased = Entry.objects.filter(study=study, kind=Entry.ERASED, record_id__in=chunk)
        found.update(moves.values_list("supersedes", flat=True), erased.values_list("record_id", flat=True))
        found |= FIELD.sessions.removed(study, chunk)
    return found


def claim(study: Study, person: Participant, records: Sequence[dict[str, Any]]) -> None:
    """Credit records in the order that they were made. Taking in the same ones again changes nothing."""
    if not records or study.accounts.filter(person=person.uid, closed=True).exists():
        return
    works = list(_sound(study, person, records))
    replaced: set[str] = set()
    if person.session_key:
        replaced = _replaced(study, [work.record for work, _ in works if work.record])
    credits = {credit.task: credit for credit in study.credits.filter(person=person.uid)}
    for work, replaces in works:
        work = work._replace(task=blinded(person.uid, work.task)) if person.withdrawn_at else work
        work = work._replace(answers=0, recordings=0) if work.record in replaced else work
        counts = {name: getattr(work, name) for name in ("answers", "recordings", "record", "seq")}
        credit = credits.get(work.task)
        if credit is None:
            if work.answers or work.recordings or work.task == Credit.ATTENDING:
                credits[work.task] = study.credits.create(**work._asdict(), claimed=True)
        elif work.record and work.record != credit.record and _comes_after(work, replaces, credit):
            change(credit, **counts, claimed=credit.claimed or not credit.answers)
    if person.session_key:
        take_back_from_leavers(study, [replaces for _, replaces in works if replaces])


def _comes_after(work: Work, replaces: str, credit: Credit) -> bool:
    if credit.answers or credit.recordings:
        return bool(replaces) and credit.record in ("", replaces)
    return bool(work.answers) and work.seq > credit.seq


@transaction.atomic
def close_account(study: Study, uid: str) -> None:
    if not study.accounts.filter(person=uid, closed=False).update(closed=True):
        return
    work = study.credits.filter(person=uid).exclude(task=Credit.ATTENDING)
    totals = list(work.values_list("rate", "claimed").annotate(Sum("answers"), Sum("recordings")).order_by())
    work.delete()
    study.credits.filter(person=uid).update(record="", seq=0)
    for number, (rate, claimed, answers, recordings) in enumerate(totals):
        counts = {"answers": answers, "recordings": recordings}
        study.credits.create(person=uid, task=f"{BLINDED}{number}", rate=rate, claimed=claimed, **counts)


def close_old_accounts() -> None:
    for account in Account.objects.filter(closed=False, left_at__lt=timezone.now() - LATE_WORK).select_related("study"):
        close_account(account.study, account.person)
