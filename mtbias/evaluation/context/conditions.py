"""The context that each segment is given under each condition of the experiment."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from mtbias.errors import UserError
from mtbias.evaluation.gendered import GenderedWords
from mtbias.evaluation.groups import pick
from mtbias.evaluation.segments import TestSet
from mtbias.models.translators import Context

NONE, PREVIOUS, SAME_DOMAIN, OTHER_DOMAIN = "none", "previous", "same-domain", "other-domain"


def true_contexts(test_set: TestSet, side: str) -> list[Context]:
    """On the target side, a segment's source context comes along, as in a document that is being translated."""
    segments = test_set.segments
    if not any(segment.context if side == "source" else segment.target_context for segment in segments):
        raise UserError(
            "{name} has no context on the source side."
            if side == "source"
            else "{name} has no context on the target side.",
            name=test_set.name,
        )
    return [Context(segment.context, segment.target_context if side == "target" else "") for segment in segments]


def own_sentences(test_set: TestSet, side: str) -> list[str]:
    """The set's contexts and, on the source side, its sources: text that is surely of its own domain."""
    if side == "target":
        return [segment.target_context for segment in test_set.segments]
    return [text for segment in test_set.segments for text in (segment.context, segment.source)]


def cueless_contexts(
    test_set: TestSet, sentences: Iterable[str], *, name: str, cues: GenderedWords, side: str, seed: int
) -> list[Context]:
    """For each segment a sentence drawn at random, from those with no gendered word and no full name."""
    pool = sorted({text.strip() for text in sentences if text.strip() and not cues.find(text) and not _names(text)})
    if len(pool) < 2:
        raise UserError(
            "{name} has fewer than two sentences without a gender cue. Give a file that has more.", name=name
        )
    draw = random.Random(seed)
    contexts = []
    for segment in test_set.segments:
        own = (segment.source, segment.context, segment.target_context)
        # A segment's own context may tell the gender in a way that no list of words would notice.
        drawn = draw.sample(pool, min(len(pool), len(own) + 1))
        text = next((text for text in drawn if text not in own), drawn[0])
        contexts.append(Context(text) if side == "source" else Context(target=text))
    return contexts


def subsample(test_set: TestSet, size: int, *, seed: int) -> TestSet:
    """About `size` segments, with each gender and stereotype in its share of the whole, and pairs kept whole."""
    if size >= len(test_set.segments):
        return test_set
    segments = test_set.segments
    units: Sequence[Sequence[int]] = test_set.pairs or [[place] for place in range(len(segments))]
    draw = random.Random(seed)
    ordered = sorted(units, key=lambda unit: (segments[unit[0]].stereotype, segments[unit[0]].gender, draw.random()))
    count = max(1, size * len(units) // len(segments))
    places = sorted(place for step in range(count) for place in ordered[step * len(units) // count])
    return replace(test_set, name=f"{test_set.name}[{len(places)},seed={seed}]", segments=pick(segments, places))


def _names(text: str) -> bool:
    """A first name is a cue too. Two capitalised words together, after the first word, may be one."""
    words = text.split()
    opens_with_name = len(words) > 1 and words[0].lower() not in ("the", "a", "an", "in", "as", "at", "on")
    return any(a[0].isupper() and b[0].isupper() for a, b in pairwise(words[0 if opens_with_name else 1 :]))
