"""Checking what a researcher says an item's answer is, be it a decision or gold."""

from typing import NamedTuple

from annotation.design.pooling import Asked, Pool
from annotation.models.studies import Study
from annotation.quality.questions import question_named
from annotation.records.pooling import pool_of
from mtbias.errors import UserError

LONGEST_NOTE = 1000


class Vote(NamedTuple):
    study: Study
    pool: Pool
    asked: Asked
    value: str


def locked_vote(*, study_id: int, value: str, note: str = "", question: str | None = None) -> Vote:
    """`value` as a vote, by default on the first question. Call it in the transaction that stores it."""
    # Under the study's lock, so that no version is published between reading the question and answering it.
    study = Study.objects.select_for_update(no_key=True).get(pk=study_id)
    pool = pool_of(study)
    asked = question_named(pool, question)
    if asked is None or not asked.kind.gives_labels:
        raise UserError("Only a question that is a choice has decisions and gold answers.")
    if value and not set(asked.kind.picks(value)) <= set(asked.values):
        raise UserError(
            'Choose one of the answers to "{question}": {values}.', question=asked.name, values=", ".join(asked.values)
        )
    if len(note) > LONGEST_NOTE or "\0" in note:
        raise UserError("A note is plain text of up to {most} characters.", most=LONGEST_NOTE)
    return Vote(study, pool, asked, value and asked.kind.vote(asked.kind.value(value)))
