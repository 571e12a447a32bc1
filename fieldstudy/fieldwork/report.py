"""What came of a field session: who came, what was rejected and why, and whether the skit helped."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count

from annotation.models.answers import How
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.models.returns import Reason, Understanding, Verdict, Viewing
from fieldstudy.fieldwork.models.sessions import FieldSession
from fieldstudy.fieldwork.review import contributions_of
from mtbias.statistics.agreement import alpha, raw_agreement
from mtbias.statistics.bootstrap import Estimate
from mtbias.statistics.intervals import Proportion, clustered_proportion, proportion
from mtbias.statistics.votes import Votes

Marks = dict[str, list[tuple[str, bool]]]
"""For `before` and `after`: each statement's key, and whether one person's answer matched it."""


@dataclass(frozen=True)
class Learning:
    """The share of answers that match the key, among people who answered both times. "Not sure" does not match."""

    people: int
    before: Proportion
    after: Proportion
    change: float | None
    low: float | None
    high: float | None
    """The paired t interval of the change; None for fewer than two people, or when all changed alike."""


@dataclass(frozen=True)
class SessionReport:
    session: FieldSession
    came: int
    consented: int
    withdrew: int
    answers: int
    by_how: dict[str, int]
    agreement: Estimate
    raw_agreement: Estimate
    examples: int
    rejected: Proportion
    """Of those reviewed."""
    by_reason: dict[str, Proportion]
    learning: Learning
    by_key: dict[str, Learning]
    by_skit: dict[str, Learning]
    """Under "" are those who saw none."""
    saw: dict[str, int]


def session_report(session: FieldSession) -> SessionReport:
    study, people = session.study, session.participants
    answers = study.answers.filter(participant__session_key=session.key, current=True, status="answered")
    how = dict(answers.values_list("how").annotate(Count("pk")))
    votes = Votes.of(answers.filter(counted=True).exclude(first="").values_list("item", "participant", "first"))
    examples = contributions_of(study).filter(participant__session_key=session.key)
    reasons = Counter(examples.exclude(verdict=Verdict.WAITING).values_list("reason", flat=True))
    reviewed, marks, audiences = reasons.total(), _marks(session), defaultdict(set)
    for person, skit in Viewing.objects.filter(participant__in=people).values_list("participant", "skit"):
        audiences[skit].add(person)
    saw = {skit: len(audience) for skit, audience in audiences.items()}
    audiences[""] = marks.keys() - set().union(*audiences.values())
    return SessionReport(
        session=session,
        came=people.count(),
        consented=people.filter(takes_part=True).count(),
        withdrew=people.exclude(withdrawn_at=None).count(),
        answers=sum(how.values()) - how.get(How.GROUP, 0),
        by_how={str(one.label): how[one] for one in How if one in how},
        agreement=alpha(votes),
        raw_agreement=raw_agreement(votes),
        examples=examples.count(),
        rejected=proportion(reviewed - reasons[""], reviewed),
        by_reason={str(one.label): proportion(reasons[one], reviewed) for one in Reason if reasons[one]},
        learning=_learning(list(marks.values())),
        by_key={key: _learning(list(marks.values()), key) for key in ("unfair", "fair")},
        by_skit={
            skit: _learning([marks[person] for person in audience & marks.keys()])
            for skit, audience in audiences.items()
            if audience & marks.keys()
        },
        saw=saw,
    )


def _marks(session: FieldSession) -> dict[int, Marks]:
    found: dict[int, Marks] = defaultdict(dict)
    for given in Understanding.objects.filter(participant__in=session.participants).order_by("pk"):
        statements = shipped("understanding")[str(given.edition)]["statements"]
        marked = [(one["key"], given.values.get(name) == one["key"]) for name, one in statements.items()]
        found[given.participant_id].setdefault(given.when, marked)
    return {person: marks for person, marks in found.items() if len(marks) == 2}


def _learning(people: Sequence[Marks], key: str | None = None) -> Learning:
    from scipy.special import stdtrit

    def scores(when: str) -> list[tuple[int, int]]:
        rights = [[right for its_key, right in marks[when] if key in (None, its_key)] for marks in people]
        return [(sum(theirs), len(theirs)) for theirs in rights]

    before, after = scores("before"), scores("after")
    changes = [b / m - a / n for (a, n), (b, m) in zip(before, after, strict=True)]
    change, low, high = statistics.fmean(changes) if changes else None, None, None
    if change is not None and len(changes) > 1 and (spread := statistics.stdev(changes)) > 1e-9:
        half = float(stdtrit(len(changes) - 1, 0.975)) * spread / len(changes) ** 0.5
        low, high = max(change - half, -1), min(change + half, 1)
    return Learning(len(people), clustered_proportion(before), clustered_proportion(after), change, low, high)
