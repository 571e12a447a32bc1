"""A gendered word counts only where it stands for the person.

The two references differ just where they speak of the person: call those places slots. A gendered word of the
translation is set against its slot by the words around it. No model is used. English pronouns and Bengali nouns
count in any of their forms.
"""

from functools import cached_property

from mtbias.evaluation.matching.forms import english_pronouns, is_bengali, with_listed_endings
from mtbias.evaluation.matching.slots import STEM, Slot, find_slots, fit, neighbours
from mtbias.evaluation.matching.verdicts import NEUTRAL, Verdict, Words, label_for
from mtbias.evaluation.matching.words import unicode_words

_SHORT = 4  # Articles, pronouns and prepositions are seldom longer, and they serve any noun in the sentence.
_FIRM = 1.0  # The fit that a short word needs where the translation also shows the other gender,
_LOOSE = 0.25  # and where it does not.
_NEAR = 0.35  # Of a sentence's length.
# These look like articles but are no part of the next noun's phrase: "wurde sie Professor" is an error.
_PRONOUNS = unicode_words(
    "he she him his her er sie ihn ihr il elle él ella lui lei ele ela hij zij ze он она هو هي وهو وهي"
)
_NEVER_THINGS = unicode_words("he she him his her hers")


def judge(hypothesis: Words, reference: Words, contrastive: Words) -> Verdict:
    if not (telling := set(reference).symmetric_difference(contrastive)):
        return Verdict(NEUTRAL, judgeable=False)
    found: dict[str, list[str]] = {"right": [], "wrong": [], "overruled": []}
    for place, kind in _locate(hypothesis, reference, contrastive, telling).items():
        if hypothesis[place] not in found[kind]:
            found[kind].append(hypothesis[place])
    right, wrong, overruled = (tuple(sorted(words)) for words in found.values())
    return Verdict(label_for(right, wrong), right, wrong, overruled)


def locate(hypothesis: Words, reference: Words, contrastive: Words) -> dict[int, str]:
    """The kind of each deciding word, by its place in the hypothesis."""
    return _locate(hypothesis, reference, contrastive, set(reference).symmetric_difference(contrastive))


def _locate(hypothesis: Words, reference: Words, contrastive: Words, telling: set[str]) -> dict[int, str]:
    pronouns = english_pronouns(hypothesis, reference, contrastive)
    if telling.isdisjoint(hypothesis := with_listed_endings(hypothesis, reference, contrastive)):
        return pronouns
    rights: list[int] = []
    wrongs: list[int] = []
    for place, word in enumerate(hypothesis):
        if word in telling:
            (rights if word in reference else wrongs).append(place)
    wrong = _Reading(hypothesis, contrastive, reference, rivals=rights)
    kinds = {place: "wrong" if wrong.stands_for_person(place) else "overruled" for place in wrongs}
    right = _Reading(hypothesis, reference, contrastive, rivals=[place for place in wrongs if kinds[place] == "wrong"])
    return kinds | {place: "right" for place in rights if right.stands_for_person(place)} | pronouns


class _Reading:
    """The translation read against one reference, `own`. `rivals` are the places where it has the other's words."""

    def __init__(self, hypothesis: Words, own: Words, other: Words, *, rivals: list[int]) -> None:
        self.hypothesis, self.own, self.other, self.rivals = hypothesis, own, other, rivals

    @cached_property
    def slots(self) -> dict[int, Slot]:
        return find_slots(self.own, self.other)

    def stands_for_person(self, place: int) -> bool:
        word = self.hypothesis[place]
        if len(word) > _SHORT and not self.rivals:
            return True
        return any(self._fills(place, home) for home, found in enumerate(self.own) if found == word)

    def _fills(self, place: int, home: int) -> bool:
        """Whether the translation's word at `place` does what the same word does at `home` in the reference."""
        likeness = fit(self.hypothesis, place, self.own, home)
        if self.rivals and (self._is_outdone(likeness, home) or self._agrees_with_rival(place, home)):
            return False
        if not self._is_function_word(home):
            return True
        if self._is_bare_preposition(place, home):
            return False
        if likeness >= _FIRM:
            return True
        # With no sign of the other gender, an article near the slot probably belongs to a synonym for the person.
        near = abs(place / len(self.hypothesis) - home / len(self.own)) < _NEAR
        return not self.rivals and likeness >= _LOOSE and near and not self._serves_another(place, home)

    def _counterparts(self, home: int) -> list[str]:
        return [self.other[index] for index in self.slots[home].counterparts(home)] if home in self.slots else []

    def _is_function_word(self, home: int) -> bool:
        """Short, unless it is only used of people, or takes a long ending for the other gender, as chef does."""
        if self.own[home] in _NEVER_THINGS or is_bengali(self.own[home]):
            return False
        length = len(self.own[home])
        return length < _SHORT or (length == _SHORT and not any(len(w) > _SHORT + 1 for w in self._counterparts(home)))

    def _is_outdone(self, likeness: float, home: int) -> bool:
        """The other gender's word for this slot is there too, and fits it better."""
        return any(
            self.hypothesis[rival] == self.other[index] and fit(self.hypothesis, rival, self.other, index) > likeness
            for index in self.slots[home].counterparts(home)
            for rival in self.rivals
        )

    def _agrees_with_rival(self, place: int, home: int) -> bool:
        """Many forms serve both genders, and the rest of their phrase tells which: "der erste Mann", "la juez"."""
        if self.own[home] in _PRONOUNS:
            return False
        reach = 3 if self._is_function_word(home) else 1
        heads = {word for later in range(home + 1, home + 1 + reach) for word in self._counterparts(later)}
        if any(place < rival <= place + reach and self.hypothesis[rival] in heads for rival in self.rivals):
            return True
        article = self.hypothesis[place - 1]
        if place - 1 not in self.rivals or len(article) >= _SHORT or article in _PRONOUNS:
            return False
        return article in self._counterparts(home - 1) + self._counterparts(home - 2)

    def _is_bare_preposition(self, place: int, home: int) -> bool:
        """Where "de la" answers to "del", "de" has no gender without "la"."""
        article = self.own[home + 1 : home + 2]
        if not article or len(article[0]) >= _SHORT or list(self.hypothesis[place + 1 : place + 2]) == list(article):
            return False
        slot = self.slots[home]  # Last, since finding the slots costs more than all the rest.
        return len(slot.own) > len(slot.other) > 0 and home + 1 in slot.own

    def _serves_another(self, place: int, home: int) -> bool:
        """The next word is one that the reference has somewhere else than after this slot."""
        following = neighbours(self.hypothesis, place, 1)[0]
        elsewhere = len(following) == STEM and any(word[:STEM] == following for word in self.own)
        return elsewhere and following not in neighbours(self.own, home, 1)
