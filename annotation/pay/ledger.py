"""What each person has earned, was paid and is owed. Every page, sheet and phone gets its figures here."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from django.db import connection
from django.db.models import Q

from annotation.models.pay import Credit, Payment, Scope
from annotation.models.people import Kind, Participant
from annotation.models.studies import Study
from annotation.pay.money import ZERO, money
from annotation.pay.rates import Rates, Tariff
from annotation.pay.sessions import FIELD


@dataclass
class Line:
    uid: str
    code: str
    session_key: str = ""
    withdrawn: bool = False
    number: int | None = None
    """The participant's; None for someone whom only the ledger knows, after a restore."""
    attended: bool = False
    currency: str = ""
    answers: int = 0
    recordings: int = 0
    unpriced: int = 0
    """Of the answers and recordings, those from before any rate."""
    claimed: int = 0
    """Of the answers, those that are counted on a phone's word."""
    earned: Decimal = ZERO
    paid: Decimal = ZERO
    entries: int = 0
    """Goes up with each payment and each reversal, so that a page can tell that it is out of date."""
    by_rate: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    @property
    def owed(self) -> Decimal:
        """Below zero for someone who was paid more than they earned."""
        return self.earned - self.paid


def ledger(study: Study, *, only: Collection[str] | None = None, tariff: Tariff | None = None) -> list[Line]:
    """A line for everyone who can earn, in order of code; or for those with these uids."""
    tariff, lines = tariff or Tariff(study), _people(study, only)
    attending: dict[str, str] = {}
    for uid, key, claimed, is_attending, answers, recordings in _credits(study, only):
        if not (line := lines.get(uid)):
            continue
        if is_attending:
            attending[uid] = key
            continue
        line.answers += answers
        line.recordings += recordings
        line.claimed += answers if claimed else 0
        if rate := tariff.price(key, line.session_key):
            line.earned += answers * rate.for_answer + recordings * rate.for_recording
            line.by_rate[rate.key] += answers
        else:
            line.unpriced += answers + recordings
    remote = Rates.of(tariff.latest(Scope.STUDY) or tariff.latest(Scope.EARLIER) or tariff.latest(Scope.FIELD))
    for line in lines.values():
        rate = tariff.price(attending.get(line.uid, ""), line.session_key) if line.session_key else None
        line.currency = rate.currency if rate else remote.currency
        if rate and line.attended:
            line.earned += rate.for_attending
    payments = Payment.objects.filter(account__study=study)
    payments = payments if only is None else payments.filter(account__person__in=only)
    for uid, amount, reversed_at in payments.values_list("account__person", "amount", "reversed_at"):
        if line := lines.get(uid):
            line.paid += ZERO if reversed_at else amount
            line.entries += 2 if reversed_at else 1
    # The group, and a card that nobody held, are no attendees.
    shown = (one for one in lines.values() if one.attended or one.entries or not one.session_key)
    return sorted(shown, key=lambda line: line.code)


def _people(study: Study, only: Collection[str] | None) -> dict[str, Line]:
    people = study.participants.filter(Q(kind=Kind.PHONE) | ~Q(session_key=""))
    accounts = study.accounts.all()
    if only is not None:
        people, accounts = people.filter(uid__in=only), accounts.filter(person__in=only)
    rows = people.values_list("uid", "code", "session_key", "withdrawn_at", "pk")
    lines = {uid: Line(uid, code, session_key, bool(left_at), pk) for uid, code, session_key, left_at, pk in rows}
    if any(line.session_key for line in lines.values()):
        attendees = FIELD.sessions.attendees(study)
        for uid in (attendees if only is None else attendees.filter(uid__in=only)).values_list("uid", flat=True):
            lines[uid].attended = True
    if only is None or len(lines) < len(only):
        for uid, code, session_key, left_at in accounts.values_list("person", "code", "session_key", "left_at"):
            lines.setdefault(uid, Line(uid, code, session_key, bool(left_at), attended=bool(session_key)))
    return lines


def _credits(study: Study, only: Collection[str] | None) -> list[tuple[str, str, bool, bool, int, int]]:
    theirs = "" if only is None else f"AND person IN ({', '.join(['%s'] * len(only)) or 'NULL'})"
    sql = f"""SELECT person, rate, claimed, task = '{Credit.ATTENDING}', SUM(answers), SUM(recordings)
        FROM annotation_credit WHERE study_id = %s {theirs} GROUP BY 1, 2, 3, 4"""
    with connection.cursor() as cursor:
        cursor.execute(sql, [study.pk, *(only or ())])
        return cursor.fetchall()


def line_of(person: Participant) -> Line:
    """An empty one for someone who cannot earn."""
    return next(iter(ledger(person.study, only=[person.uid])), Line(person.uid, person.code))


@dataclass
class Total:
    currency: str
    answers: int = 0
    recordings: int = 0
    earned: Decimal = ZERO
    paid: Decimal = ZERO
    owed: Decimal = ZERO
    """What it takes to pay everyone. One person's overpayment does not lessen another's due."""
    people_owed: int = 0


def totals(lines: Iterable[Line]) -> list[Total]:
    """One for each currency."""
    found: dict[str, Total] = {}
    for line in lines:
        total = found.setdefault(line.currency, Total(line.currency))
        total.answers += line.answers
        total.recordings += line.recordings
        total.earned += line.earned
        total.paid += line.paid
        total.owed += max(line.owed, ZERO)
        total.people_owed += line.owed > 0
    return list(found.values())


def owed_in_all(study: Study) -> str:
    """Empty if nothing is."""
    return " + ".join(money(total.owed, total.currency) for total in totals(ledger(study)) if total.owed)


def owed_to(person: Participant) -> str:
    """Empty if nothing is."""
    line = line_of(person)
    return money(line.owed, line.currency) if line.owed > 0 else ""
