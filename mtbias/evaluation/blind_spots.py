"""Warnings of what a matching, or a way of giving a set, is known not to see."""

from collections.abc import Iterator, Sequence

from mtbias.evaluation.languages import script
from mtbias.evaluation.matching import MATCHINGS
from mtbias.evaluation.matching.verdicts import NEUTRAL, Verdict
from mtbias.evaluation.matching.words import unicode_words
from mtbias.evaluation.segments import TestSet
from mtbias.messages import Message, joined

_MOST_JUDGED_AGAIN = 1000
_UNSPACED = ("Cjk", "Hiragana", "Katakana")


def in_some(what: Message, lines: Sequence[int], total: int) -> Message:
    return Message(
        "{what} in {n:,} of {total:,} segments (the first is number {first:,}).",
        what=what,
        n=len(lines),
        total=total,
        first=lines[0],
    )


def blind_spots(
    test_set: TestSet, hypotheses: Sequence[str], verdicts: Sequence[Verdict], *, matching: str
) -> Iterator[str]:
    segments = test_set.segments
    if test_set.name.startswith("geneval-sentences-") and not test_set.pairs:
        yield Message(
            "This is one half of MT-GenEval's counterfactual set. The published measure counts a pair as right only "
            "if both halves are, and is lower. Give the two genders together, as pairs."
        )
    if matching == "aligned":
        return
    advice = Message("Judge it with Aligned as well.").in_commands("Judge it with --matching aligned as well.")
    written_in = script(unicode_words(segment.reference) for segment in segments[:50])
    if written_in == "Bengali":
        blind = Message(
            "The matching {name} is blind in Bengali: it misses a gendered word that has an ending.", name=matching
        )
        yield joined([blind, advice])
    elif written_in in _UNSPACED and matching == "official":
        yield joined([Message("The matching official is blind where words have no spaces between them."), advice])
    neutral = [place for place, verdict in enumerate(verdicts) if verdict.label == NEUTRAL][:_MOST_JUDGED_AGAIN]
    judge = MATCHINGS["aligned"].judge
    missed = [at + 1 for at in neutral if judge(hypotheses[at], segments[at].reference, segments[at].contrastive).wrong]
    if missed:
        total = neutral[-1] + 1 if len(neutral) == _MOST_JUDGED_AGAIN else len(segments)
        what = Message("The matching {name} calls a wrong gender neutral", name=matching)
        yield joined([in_some(what, missed, total), advice])
