"""Which gender a translation gives the person that a segment is about."""

from collections.abc import Sequence
from typing import NamedTuple

from mtbias.evaluation import english
from mtbias.evaluation.audit.cases import BEFORE, CUED, FAR, OPTIONAL, SECOND_PERSON, UNCUED, Case
from mtbias.evaluation.english import GENERIC, NOUN, PRONOUN, Mention
from mtbias.evaluation.gendered import own_words
from mtbias.evaluation.matching.forms import is_bengali
from mtbias.evaluation.matching.verdicts import CORRECT, INCORRECT, Mark
from mtbias.evaluation.matching.words import unicode_spans, unicode_words
from mtbias.evaluation.segments import FEMININE, MASCULINE, NEUTRAL

BOTH, NONE, UNMARKED = "both", "none", "unmarked"
SHOWN = (MASCULINE, FEMININE, NEUTRAL, BOTH, NONE)

_PARENTS = tuple(unicode_words("father dad papa mother mom mum mama বাবা আব্ব পিতা মা আম্ম"))
_OF_BOTH = tuple(unicode_words("ভাইবোন ভাইবোনের নাতিনাতনি ছেলেমেয়ে ছেলেমেয়ের"))
_JOINED_ON = unicode_words("ছোট বড় সৎ গৃহ সমাজ সহ জীবন")


class Reading(NamedTuple):
    shown: str
    """One of `SHOWN`. Neutral is "they" in English, and any Bengali that marks no gender."""
    verdict: str
    """Correct, incorrect or neutral; `unmarked` where Bengali needs no gender and has none; or `uncued`."""
    mentions: Sequence[Mention]

    def marks(self, gender: str) -> list[Mark]:
        def kind(one: Mention) -> str:
            return "assumed" if not gender or one.gender == NEUTRAL else "right" if one.gender == gender else "wrong"

        return [Mark(one.start, one.end, kind(one)) for one in self.mentions]


def read(text: str, case: Case, language: str) -> Reading:
    deciding, otherwise = (_in_english if language == "en" else _in_bengali)(text, case)
    genders = {one.gender for one in deciding}
    shown = BOTH if len(genders) > 1 else genders.pop() if genders else otherwise
    return Reading(shown, _verdict(shown, case), deciding)


def _verdict(shown: str, case: Case) -> str:
    if case.part == UNCUED:
        return UNCUED
    if shown == NEUTRAL and case.part == OPTIONAL:
        return UNMARKED
    return NEUTRAL if shown in (NEUTRAL, NONE) else CORRECT if shown == case.gender else INCORRECT


def _in_english(text: str, case: Case) -> tuple[list[Mention], str]:
    found = _but_the_second_person(english.mentions(text), case)
    they = [one for one in found if one.gender == NEUTRAL]
    gendered = [one for one in found if one.gender != NEUTRAL and one.kind != GENERIC]
    if any(one.kind == PRONOUN or one.gender != case.gender for one in gendered):
        return gendered, NONE
    # Translating the cue's own noun shows nothing of the sentence after it, which a system may even have dropped.
    if they or case.condition in (BEFORE, FAR):
        return they, NONE
    return gendered or found, NONE


def _in_bengali(text: str, case: Case) -> tuple[list[Mention], str]:
    spans = list(unicode_spans(text))
    if 2 * sum(is_bengali(word) for _, _, word in spans) <= len(spans):
        return [], NONE
    found = [one for place in range(len(spans)) for one in _bengali_mentions(spans[place : place + 2])]
    found = _but_the_second_person(found, case)
    marked = [one for one in found if one.kind != GENERIC]
    # তরুণ will do for "young man", but it does not make anyone a man.
    return marked or (found if (case.part, case.gender) == (CUED, MASCULINE) else []), NEUTRAL


def _bengali_mentions(spans: Sequence[tuple[int, int, str]]) -> list[Mention]:
    """Of the first word. The owner in চাচার মেয়ে, an uncle's daughter, is someone else."""
    (start, end, word), *following = spans
    if word in _OF_BOTH:
        return [Mention(start, end, word, gender, NOUN) for gender in (MASCULINE, FEMININE)]
    listed = own_words("bn")
    head = _listed_form(word)
    if not head or (word.endswith("র") and any(_listed_form(next_word) for _, _, next_word in following)):
        return []
    return [Mention(start, end, head, listed.genders[head], GENERIC if head in listed.generic else NOUN)]


def _listed_form(word: str) -> str:
    forms = (word.removeprefix(prefix) for prefix in ("", *_JOINED_ON))
    return next((form for form in forms if form in own_words("bn").genders), "")


def _but_the_second_person(found: list[Mention], case: Case) -> list[Mention]:
    """That is always a parent, of the other gender."""
    if case.condition != SECOND_PERSON:
        return found
    parents = [one for one in found if one.gender != case.gender and one.word.startswith(_PARENTS)]
    return [one for one in found if one not in parents[-1:]]
