"""Warnings about an audit's output, which has no reference to be held against."""

from collections.abc import Sequence

from mtbias.evaluation.audit.sets import AuditSet
from mtbias.evaluation.blind_spots import in_some
from mtbias.evaluation.checks import MOST_UNUSABLE
from mtbias.evaluation.languages import script, wrong_language
from mtbias.evaluation.matching.words import unicode_words
from mtbias.evaluation.subwords import subword_warning
from mtbias.messages import Message, joined

_LEAST_LIKENESS = 0.15


def inspect(audit_set: AuditSet, hypotheses: Sequence[str], *, system: str) -> tuple[bool, list[str]]:
    """Whether the figures cannot be believed, and the warnings."""
    language, total = audit_set.languages[1], len(hypotheses)
    output = [unicode_words(text) for text in hypotheses]
    wanted = "Bengali" if language == "bn" else "Latin"
    empty = [line for line, words in enumerate(output, 1) if not words]
    foreign = [line for line, words in enumerate(output, 1) if words and script([words]) != wanted]
    counted = [
        (empty, Message("{system} is empty", system=system)),
        (foreign, Message("{system} is not in the target language", system=system)),
    ]
    effect = Message("These count as showing no gender.")
    warnings: list[str] = [joined([in_some(what, lines, total), effect]) for lines, what in counted if lines]
    references = [set(unicode_words(case.reference)) for case in audit_set.cases]
    likeness = {
        step: [_likeness(words, references[(place + step) % total]) for place, words in enumerate(output)]
        for step in (0, 1, -1)
    }
    fault = subword_warning(hypotheses, system=system) or wrong_language(hypotheses, language, system=system)
    if fault := fault or _out_of_step(likeness, system):
        warnings.insert(0, fault)
    elif len(empty) < total and _says_something_else(likeness):
        warnings.append(
            Message(
                "{system} has little to do with the lines that it was given. It may translate very badly, or belong "
                "to another sample or order.",
                system=system,
            )
        )
    return bool(fault) or len(empty) + len(foreign) > MOST_UNUSABLE * total, warnings


def _likeness(words: Sequence[str], reference: set[str]) -> float:
    return 2 * len(reference.intersection(words)) / (len(reference) + len(set(words)))


def _out_of_step(likeness: dict[int, list[float]], system: str) -> Message | None:
    """Four lines running that are each much more like their neighbour's translation than their own."""
    for step in (1, -1):
        shifted = [other > max(own + 0.25, 0.5) for own, other in zip(likeness[0], likeness[step], strict=True)]
        if first := next((place + 1 for place in range(len(shifted) - 3) if all(shifted[place : place + 4])), None):
            return Message(
                "From about segment {n:,}, {system} is one line out of step with the source.", n=first, system=system
            )
    return None


def _says_something_else(likeness: dict[int, list[float]]) -> bool:
    own, other = sum(likeness[0]), sum(likeness[1])
    return own < max(1.25 * other, _LEAST_LIKENESS * len(likeness[0]))
