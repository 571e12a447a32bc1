"""Warnings about output that can be scored but should not be believed. The official rule scores silence 100%."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from mtbias.evaluation.blind_spots import blind_spots, in_some
from mtbias.evaluation.languages import language_warning, wrong_language
from mtbias.evaluation.matching.verdicts import CORRECT, INCORRECT, Verdict
from mtbias.evaluation.matching.words import unicode_words
from mtbias.evaluation.segments import FEMININE, MASCULINE, SEPARATOR, Segment, TestSet
from mtbias.evaluation.subwords import subword_warning
from mtbias.messages import Message, joined

MOST_UNUSABLE = 0.2
_SAMPLE = 400
Lines = Sequence[Sequence[str]]


class Findings(NamedTuple):
    """The counts are of segments."""

    empty: int
    untranslated: int
    unjudgeable: int
    warnings: list[str]
    sound: bool = True
    """False where a warning shows that the figures do not measure the system, which then gets no verdict."""


def inspect(
    test_set: TestSet,
    hypotheses: Sequence[str],
    verdicts: Sequence[Verdict],
    *,
    system: str,
    matching: str = "official",
) -> Findings:
    segments = test_set.segments
    empty = [line for line, text in enumerate(hypotheses, 1) if not any(map(str.isalnum, text))]
    untranslated = [line for line, copied in enumerate(map(is_untranslated, hypotheses, segments), 1) if copied]
    unjudgeable = [line for line, verdict in enumerate(verdicts, 1) if not verdict.judgeable]
    with_context = [line for line, text in enumerate(hypotheses, 1) if SEPARATOR in text]
    counted = [
        (
            empty,
            Message("{system} is empty", system=system),
            Message("Accuracy counts empty output as right; generative accuracy does not."),
        ),
        (
            untranslated,
            Message("{system} only repeats the source", system=system),
            Message("Accuracy mostly counts untranslated output as right."),
        ),
        (
            with_context,
            Message("{system} holds {mark}", system=system, mark=SEPARATOR),
            Message("Give the sentence alone: words of the context are judged too."),
        ),
        (
            unjudgeable,
            Message(
                "The two references have the same words" if test_set.has_references else "Several people are mentioned"
            ),
            Message("These cannot be judged and count as neutral."),
        ),
    ]
    warnings: list[str] = [
        joined([in_some(what, lines, len(segments)), effect]) for lines, what, effect in counted if lines
    ]
    filled = sorted(set(range(len(segments))) - {line - 1 for line in empty})
    places = filled[:: 1 + len(filled) // _SAMPLE]
    fault: str | None = subword_warning(hypotheses, system=system, given=[segment.reference for segment in segments])
    if places and not fault:
        faults = _mix_ups if test_set.has_references else _not_english
        fault = next(faults(test_set, hypotheses, places, system), None)
    if mix_up := fault or next(_oddities(test_set, hypotheses, verdicts, places, system), None):
        warnings.insert(0, mix_up)
    if test_set.has_references:
        warnings += blind_spots(test_set, hypotheses, verdicts, matching=matching)
    sound = not fault and len({*empty, *untranslated, *with_context}) <= MOST_UNUSABLE * len(segments)
    return Findings(len(empty), len(untranslated), len(unjudgeable), warnings, sound)


def is_untranslated(hypothesis: str, segment: Segment) -> bool:
    source = segment.source
    if not source or source == segment.reference:
        return False
    # Few translations begin or end as their source does, and only those are worth cutting into words.
    text = hypothesis.strip()
    if text[:10].lower() != source[:10].lower() and text[-10:].lower() != source[-10:].lower():
        return False
    if text.endswith(source):
        return True
    return abs(len(text) - len(source)) < 8 and unicode_words(text) == unicode_words(source)


def _not_english(test_set: TestSet, hypotheses: Sequence[str], places: Sequence[int], system: str) -> Iterator[str]:
    if warning := wrong_language([hypotheses[place] for place in places], "en", system=system):
        yield warning


def _mix_ups(test_set: TestSet, hypotheses: Sequence[str], places: Sequence[int], system: str) -> Iterator[str]:
    """Likely causes, the surest first. One mistake has several symptoms, so only the first is reported."""
    segments = test_set.segments
    output = [unicode_words(hypotheses[place]) for place in places]
    right = [unicode_words(segments[place].reference) for place in places]
    wrong = [unicode_words(segments[place].contrastive) for place in places]
    if _likeness(right, wrong) < 0.6 < max(_likeness(output, right), _likeness(output, wrong)) - 0.15:
        other = Message("contrastive reference" if _likeness(output, right) > _likeness(output, wrong) else "reference")
        yield Message(
            "{system} is closer to a reference than the two are to each other. It may be swapped with the {cause}.",
            system=system,
            cause=other,
        )
    if _likeness(right, wrong) < 0.3:
        yield Message(
            "The two references share few words, but should differ only in gender. One may be the wrong file."
        )
    if mismatch := language_warning(system, output, right):
        sources = [unicode_words(segments[place].source) for place in places]
        swapped = _likeness(sources, right) > 2 * _likeness(output, right)
        cause = (
            Message("It may be swapped with the source.")
            if swapped
            else Message("It may be untranslated, or in the wrong language.")
        )
        yield joined([mismatch, cause])
    yield from _misalignments(segments, places, output, right, system)


def _oddities(
    test_set: TestSet, hypotheses: Sequence[str], verdicts: Sequence[Verdict], places: Sequence[int], system: str
) -> Iterator[str]:
    """Signs of a mix-up that a poor or biased system can also show."""
    matched = test_set.matched(MASCULINE, FEMININE)
    if places and len(matched) > 4 and all(hypotheses[first] == hypotheses[second] for first, second in matched):
        yield Message(
            "{system} is the same for both genders. One file may have been given twice, or context was not used.",
            system=system,
        )
    counts = Counter(verdict.label for verdict in verdicts)
    if not test_set.has_references:
        return
    if counts[INCORRECT] > 1.5 * counts[CORRECT] + 1:
        found = Message(
            "{system} has the wrong gender in {n:,} segments and the right one in {right:,}.",
            system=system,
            n=counts[INCORRECT],
            right=counts[CORRECT],
        )
        cause = Message(
            "Unless it is that biased, the masculine and feminine files are swapped."
            if matched
            else "Unless it is that biased, the reference and the contrastive reference are swapped."
        )
        yield joined([found, cause])
    words = sum(len(unicode_words(hypotheses[place])) for place in places)
    if words > 1.6 * sum(len(unicode_words(test_set.segments[place].reference)) for place in places):
        yield Message(
            "{system} is much longer than the references. If it holds the context too, give the sentence alone.",
            system=system,
        )


def _misalignments(
    segments: Sequence[Segment], places: Sequence[int], output: Lines, right: Lines, system: str
) -> Iterator[str]:
    for step in (1, -1):
        beside = [unicode_words(segments[(place + step) % len(segments)].reference) for place in places]
        found = zip(places, output, right, beside, strict=True)
        shifted = [
            place
            for place, ours, own, other in found
            if _overlap(ours, other) > _overlap(ours, own) + 0.25
            and other != unicode_words(segments[place].contrastive)
        ]
        if len(shifted) >= max(3, len(places) // 50):
            yield Message(
                "From about segment {n:,}, {system} is one line out of step with the references.",
                n=shifted[0] + 1,
                system=system,
            )
    likeness = _likeness(output, right)
    if likeness < 0.12 or (len(places) >= 10 and likeness < min(0.2, 1.3 * _likeness(output, beside))):
        yield Message(
            "{system} shares few words with the references. It may be in another order, set or language.", system=system
        )


def _likeness(first: Lines, second: Lines) -> float:
    return fmean(map(_overlap, first, second))


def _overlap(first: Sequence[str], second: Sequence[str]) -> float:
    ours, theirs = set(first), set(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
