"""Who sees it differently: answers to the first question by background, with small groups hidden."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from itertools import combinations
from typing import Any

from annotation.design.background import options_ever
from annotation.design.parts import Design
from annotation.design.types import CHOICE
from annotation.quality.backgrounds import BACKGROUNDS
from annotation.quality.figures.evidence import Evidence
from mtbias.statistics.disclosure import showable, showable_cells
from mtbias.statistics.intervals import clustered_mean, clustered_proportion
from mtbias.text.keys import search_key


@dataclass
class _Tally:
    answers: int = 0
    chosen: Counter[str] = field(default_factory=Counter)
    expected: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """What everyone, this person included, chose on the same items."""


def group_figures(evidence: Evidence, backgrounds: dict[int, dict[str, Any]]) -> dict[str, Any]:
    """A table for each part of the background that anyone gave, and for each two crossed ("gender,district")."""
    tallies = _tallies(evidence)
    offered = evidence.first.question.option_values if evidence.first else ()
    options = list(dict.fromkeys([*offered, *sorted({value for each in tallies.values() for value in each.chosen})]))
    theirs = {person: backgrounds.get(person, {}) for person in tallies}
    designs = [evidence.first.design] if evidence.first else []
    values = {part: _spelled_alike(part, theirs, designs) for part in BACKGROUNDS}
    given = [part for part in BACKGROUNDS if any(values[part].values())]
    tables = {}
    for parts in [*combinations(given, 1), *combinations(given, 2)]:
        members: dict[Any, list[_Tally]] = defaultdict(list)
        for person, tally in tallies.items():
            members[tuple(values[part][person] for part in parts)].append(tally)
        sizes = {group: len(people) for group, people in members.items()}
        if len(parts) == 1:
            shown: set[Any] = {(value,) for value in showable({group[0]: size for group, size in sizes.items()})}
        else:
            shown = showable_cells(sizes)
        tables[",".join(parts)] = {
            "groups": [_group(group, members[group], options) for group in sorted(shown, key=_declined_last)],
            "some_hidden": len(shown) < len(sizes),
        }
    return tables


def _declined_last(group: tuple[str, ...]) -> list[tuple[bool, str]]:
    return [(not value, value) for value in group]


def _spelled_alike(part: str, backgrounds: dict[int, dict[str, Any]], designs: list[Design]) -> dict[int, str]:
    """Each person's value, in the first spelling met; empty where they declined.

    What was typed before the part had a list joins the option with those words.
    """
    offered = options_ever(part, designs)
    spellings = {search_key(words): value for value, label in offered.items() for words in label.values()}
    spellings |= {search_key(value): value for value in offered}
    typed = {person: str(background.get(part) or "").strip() for person, background in backgrounds.items()}
    return {person: spellings.setdefault(search_key(value), value) for person, value in typed.items()}


def _tallies(evidence: Evidence) -> dict[int, _Tally]:
    kind = evidence.first.kind if evidence.first else CHOICE
    rows = [(item, person, kind.picks(kind.vote(value))) for item, person, value in evidence.answers_to(evidence.first)]
    on_item: dict[int, Counter[str]] = defaultdict(Counter)
    people = Counter(item for item, _, _ in rows)
    for item, _, picks in rows:
        on_item[item].update(picks)
    tallies: dict[int, _Tally] = defaultdict(_Tally)
    for item, person, picks in rows:
        tally = tallies[person]
        tally.answers += 1
        tally.chosen.update(picks)
        for option, count in on_item[item].items():
            tally.expected[option] += count / people[item]
    return tallies


def _group(values: tuple[str, ...], people: list[_Tally], options: list[str]) -> dict[str, Any]:
    totals = [tally.answers for tally in people]
    answers = {}
    for option in options:
        share = clustered_proportion([(tally.chosen[option], n) for tally, n in zip(people, totals, strict=True)])
        gap, interval = clustered_mean(
            [(tally.chosen[option] - tally.expected[option], n) for tally, n in zip(people, totals, strict=True)]
        )
        everyone = sum(tally.expected[option] for tally in people) / share.n
        answers[option] = asdict(share) | {"everyone": everyone, "gap": gap, "gap_interval": list(interval)}
    return {"values": list(values), "people": len(people), "answers": answers}
