"""What each round's own answers come to, on the items that were sent."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from annotation.design.pooling import Pool
from annotation.models.answers import Answer
from annotation.models.quality import Decision
from annotation.models.rounds import Round
from annotation.models.translation import Derivation
from annotation.quality.methods import MAJORITY
from annotation.records.decisions import decided_in
from annotation.records.pooling import Reading, Response, pool_of
from annotation.rounds.linking import shared_questions

Votes = dict[str, dict[int, str]]
"""Labels, written as votes, by the name of the first round's question and the id of its item."""


def experts_labels(second: Round, links: QuerySet[Derivation], answers: QuerySet[Answer] | None = None) -> Votes:
    """Their majority, or what was decided in their own study. `answers` narrows the evidence, as a release does."""
    reading, links = Reading(second.experts), links.filter(item__retired=False)
    parents, items = dict(links.values_list("item", "parent")), links.values("item")
    counted = (second.experts.answers.all() if answers is None else answers).filter(counted=True, item__in=items)
    decided = decided_in(reading.pool, Decision.objects.filter(item__in=items))
    theirs = _clear_labels(reading.pool, reading.responses(counted), {name: one.own for name, one in decided.items()})
    found: Votes = {}
    for shared in shared_questions(pool_of(second.study), reading.pool):
        if shared.experts.name in theirs:
            votes = ((item, shared.vote(vote)) for item, vote in theirs[shared.experts.name].items())
            found[shared.crowd.name] = {parents[item]: vote for item, vote in votes if vote and item in parents}
    return found


def crowd_labels(second: Round, links: QuerySet[Derivation], answers: QuerySet[Answer] | None = None) -> Votes:
    """The first round's majority, without any decision."""
    reading, given = Reading(second.study), second.study.answers.all() if answers is None else answers
    counted = given.filter(counted=True, item__in=links.values("parent"))
    return _clear_labels(reading.pool, reading.responses(counted), {})


def _clear_labels(pool: Pool, responses: Iterable[Response], decided: Mapping[str, dict[int, str]]) -> Votes:
    """A tie and "not sure" give none. A follow-up has one only where the label before leads to it."""
    from annotation.quality.labels import aggregate

    given, found = list(responses), Votes()
    for name, asked in pool.questions.items():
        if not asked.kind.gives_labels:
            continue
        rows = ((one.item, one.person, one.to(asked)) for one in given if one.to(asked) is not None)
        votes = aggregate(asked, rows, MAJORITY).votes()
        if when := asked.question.when:
            leads, before = pool.questions[when.question].kind.is_find, found[when.question]
            votes = {item: vote for item, vote in votes.items() if leads(before.get(item, ""), when.values)}
        found[name] = {item: vote for item, vote in (votes | decided.get(name, {})).items() if asked.is_definite(vote)}
    return found
