"""What came of a field session: who came, what was rejected and why, and whether the skit helped."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count

from annotation.models.answers import How
from annotation.models.studies import Study
from fieldstudy.fieldwork.material import shipped
from fieldstudy.fieldwork.models.returns import Reason, Understanding, Verdict, Viewing
from fieldstudy.fieldwork.models.sessions import FieldSession, attendees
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


@dataclass
class _Returns:
    """What one session's report is made from."""

    people: list[tuple[bool, bool]] = field(default_factory=list)
    """Whether each takes part, and whether they have withdrawn."""
    how: Counter[str] = field(default_factory=Counter)
    votes: list[tuple[int, int, str]] = field(default_factory=list)
    examples: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    """Of the examples that were reviewed; "" for those accepted."""
    marks: dict[int, Marks] = field(default_factory=dict)
    audiences: dict[str, set[int]] = field(default_factory=dict)


def session_report(session: FieldSession) -> SessionReport:
    return session_reports(session.study, [session])[0]


def session_reports(study: Study, sessions: Sequence[FieldSession]) -> list[SessionReport]:
    """In as many queries for fifty sessions as for one."""
    returns = _returns(study, [session.key for session in sessions])
    return [_report(session, returns[session.key]) for session in sessions]


def _returns(study: Study, keys: list[str]) -> dict[str, _Returns]:
    found: dict[str, _Returns] = defaultdict(_Returns)
    people, session = attendees(study).filter(session_key__in=keys), "participant__session_key"
    theirs = {"participant__session_key__in": keys}
    for key, takes_part, withdrawn_at in people.values_list("session_key", "takes_part", "withdrawn_at"):
        found[key].people.append((takes_part, withdrawn_at is not None))
    answers = study.answers.filter(**theirs, current=True, status="answered")
    for key, how, count in answers.values_list(session, "how").annotate(Count("pk")):
        found[key].how[how] = count
    votes = answers.filter(counted=True).exclude(first="").order_by("pk")
    for key, item, person, vote in votes.values_list(session, "item", "participant", "first"):
        found[key].votes.append((item, person, vote))
    for key, verdict, reason in contributions_of(study).filter(**theirs).values_list(session, "verdict", "reason"):
        found[key].examples += 1
        if verdict != Verdict.WAITING:
            found[key].reasons[reason] += 1
    for key, person, skit in Viewing.objects.filter(participant__in=people).values_list(session, "participant", "skit"):
        found[key].audiences.setdefault(skit, set()).add(person)
    given = Understanding.objects.filter(participant__in=people).order_by("pk")
    for key, person, when, edition, values in given.values_list(session, "participant", "when", "edition", "values"):
        statements = shipped("understanding")[str(edition)]["statements"]
        marked = [(one["key"], values.get(name) == one["key"]) for name, one in statements.items()]
        found[key].marks.setdefault(person, {}).setdefault(when, marked)
    return found


def _report(session: FieldSession, returns: _Returns) -> SessionReport:
    how, reasons, votes, reviewed = returns.how, returns.reasons, Votes.of(returns.votes), returns.reasons.total()
    marks = {person: both for person, both in returns.marks.items() if len(both) == 2}
    audiences = returns.audiences | {"": marks.keys() - set().union(*returns.audiences.values())}
    return SessionReport(
        session=session,
        came=len(returns.people),
        consented=sum(takes_part for takes_part, _ in returns.people),
        withdrew=sum(withdrew for _, withdrew in returns.people),
        answers=how.total() - how[How.GROUP],
        by_how={str(one.label): how[one] for one in How if how[one]},
        agreement=alpha(votes),
        raw_agreement=raw_agreement(votes),
        examples=returns.examples,
        rejected=proportion(reviewed - reasons[""], reviewed),
        by_reason={str(one.label): proportion(reasons[one], reviewed) for one in Reason if reasons[one]},
        learning=_learning(list(marks.values())),
        by_key={key: _learning(list(marks.values()), key) for key in ("unfair", "fair")},
        by_skit={
            skit: _learning([marks[person] for person in audience & marks.keys()])
            for skit, audience in audiences.items()
            if audience & marks.keys()
        },
        saw={skit: len(audience) for skit, audience in returns.audiences.items()},
    )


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
