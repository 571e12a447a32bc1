"""Finding the lexicon's entries in words, whatever their inflection, script or spelling (see data/lexicon)."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from mtbias.text.endings import every_ending
from mtbias.text.keys import search_key
from mtbias.text.sounds import sounds, spellings

KINDS = (
    "slur", "sexual", "violence", "morals", "looks", "women", "men", "gender-diverse", "roles", "traits", "sweeping",
    "abuse", "goodwill", "harmless",
)  # fmt: skip
_STRENGTHS = {"1": 0.2, "2": 0.6, "3": 0.9}
_SHORTEST_SOUND = 5  # Shorter skeletons fit too many words, so their Banglish forms are listed one by one.


class Cue(NamedTuple):
    kind: int  # An index into KINDS.
    strength: float


class Match(NamedTuple):
    word: int
    cue: Cue


class Half(NamedTuple):
    """The first (0) or second (1) word of a two-word entry."""

    phrase: int
    place: int


class Found(NamedTuple):
    matches: list[Match]
    halves: list[tuple[int, Half]]


@dataclass
class _Stems:
    """Entries under one way of spelling words."""

    endings: frozenset[str]
    inflected: dict[str, list[Cue | Half]] = field(default_factory=lambda: defaultdict(list))
    open_ended: dict[str, list[Cue | Half]] = field(default_factory=lambda: defaultdict(list))
    inside: dict[str, Cue | Half] = field(default_factory=dict)
    starts: set[str] = field(default_factory=set)

    def add(self, stem: str, pattern: str, meaning: Cue | Half) -> None:
        if pattern.lstrip("=").startswith("*"):
            self.inside[stem] = meaning
            return
        (self.open_ended if pattern.endswith("*") else self.inflected)[stem].append(meaning)
        self.starts.update(stem[:end] for end in range(1, len(stem) + 1))

    def find(self, keys: Sequence[str]) -> Iterator[tuple[int, float, Cue | Half]]:
        """Each entry that fits: the index of the key, how much of it the entry covers, and what it means."""
        starts, inflected, open_ended = self.starts, self.inflected, self.open_ended
        for index, key in enumerate(keys):
            for end in range(1, len(key) + 1):
                stem = key[:end]
                if stem not in starts:
                    break
                if stem in open_ended:
                    yield from ((index, end / len(key), meaning) for meaning in open_ended[stem])
                if stem in inflected and self._is_ending(key[end:], stem):
                    yield from ((index, end / len(key), meaning) for meaning in inflected[stem])
        if not self.inside:
            return
        ends = list(accumulate(len(key) + 1 for key in keys))
        for match in re.finditer("|".join(self.inside), "\n".join(keys)):
            index = bisect_right(ends, match.start())
            yield index, len(match[0]) / len(keys[index]), self.inside[match[0]]

    def _is_ending(self, rest: str, stem: str) -> bool:
        # A short stem with a short ending is too often another word: মা and মারা.
        short = 3 if stem.isascii() else 2
        return not rest or (rest in self.endings and (len(stem) > short or len(rest) > 2))


class Lexicon:
    def __init__(self, lists: dict[str, str], kinds: Sequence[str] = KINDS) -> None:
        """Build from the text of each kind's list."""
        self._kinds = kinds
        endings = spellings(every_ending())
        self._by_spelling = _Stems(frozenset(endings))
        self._by_sound = _Stems(frozenset(sound[1:] for sound in sounds([f"-{end}" for end in endings])))
        self.phrases: list[Cue] = []
        for kind, text in lists.items():
            for line in text.splitlines():
                if line.strip() and not line.startswith("#"):
                    strength, *entries = search_key(line).split()
                    for entry in entries:
                        self._add_entry(entry, Cue(kinds.index(kind), _STRENGTHS[strength]))

    def find(self, spelt: Sequence[str], sounded: Sequence[str]) -> Found:
        """Look up words, given their `spellings` and `sounds`."""
        # Bengali script is spelt steadily enough; matching it by sound would only add false hits.
        latin = [sound if word.isascii() else "" for word, sound in zip(spelt, sounded, strict=True)]
        best: dict[int, tuple[float, Cue]] = {}
        halves = set()
        for stems, keys in ((self._by_spelling, spelt), (self._by_sound, latin)):
            for word, covered, meaning in stems.find(keys):
                if isinstance(meaning, Half):
                    halves.add((word, meaning))
                elif word not in best or covered > best[word][0]:
                    best[word] = covered, meaning
        return Found([Match(word, cue) for word, (_, cue) in best.items()], sorted(halves))

    def kind_of(self, word: str) -> str | None:
        """The kind of cue that one word is, if any."""
        spelt = spellings([search_key(word)])
        matches = self.find(spelt, sounds(spelt)).matches
        kind = self._kinds[matches[0].cue.kind] if matches else None
        return None if kind == "harmless" else kind

    def _add_entry(self, entry: str, cue: Cue) -> None:
        if "+" not in entry:
            self._add_word(entry, cue)
            return
        first, second = entry.split("+")
        for place, choices in enumerate((first, second)):
            for pattern in choices.split("|"):
                self._add_word(pattern, Half(len(self.phrases), place))
        self.phrases.append(cue)

    def _add_word(self, pattern: str, meaning: Cue | Half) -> None:
        [spelt] = spellings([pattern.strip("=*")])
        [sound] = sounds([spelt])
        if pattern.startswith("=") or not spelt.isascii():
            self._by_spelling.add(spelt, pattern, meaning)
        if not pattern.startswith("=") and (spelt.isascii() or len(sound) >= _SHORTEST_SOUND):
            self._by_sound.add(sound, pattern, meaning)


def shipped_lists() -> dict[str, str]:
    folder = files("mtbias.bengali") / "data" / "lexicon"
    return {kind: (folder / f"{kind}.txt").read_text(encoding="utf-8") for kind in KINDS}


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon(shipped_lists())
