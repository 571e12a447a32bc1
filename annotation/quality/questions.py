"""A study's questions, as its pages ask for them."""

from annotation.design.identity import trace
from annotation.design.parts import Design
from annotation.design.pooling import Asked as Asked
from annotation.design.pooling import Pool, Version
from annotation.design.types import KINDS
from annotation.models.studies import Study
from annotation.records.pooling import pool_of
from mtbias.errors import UserError

ONE_CHOICE = tuple(name for name, kind in KINDS.items() if kind.one_choice)


def asked_in(designs: dict[int, Design]) -> dict[str, Asked]:
    """The questions of designs that belong to no study, recognised by name and wording. For a study, see `pool_of`."""
    return Pool.of(Version(number, designs[number], own) for number, own in trace(designs).items()).questions


def gives_labels(study: Study) -> bool:
    """Whether the first question is one on which people can disagree, and a researcher decide."""
    return bool(study.version) and study.design.questions[0].kind.gives_labels


def question_named(pool: Pool, name: str | None) -> Asked | None:
    """With no name, the first."""
    if name and name not in pool.questions:
        raise UserError(
            'The study has no question named "{question}". It has {names}.',
            question=name,
            names=", ".join(pool.questions) or "none",
        )
    return pool.questions[name] if name else pool.first


def first_question(study: Study) -> Asked | None:
    return pool_of(study).first
