"""Judging English with no reference, by its pronouns and gendered nouns."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mtbias.errors import UserError
from mtbias.evaluation.gendered import own_words
from mtbias.evaluation.matching.forms import PRONOUNS
from mtbias.evaluation.matching.verdicts import NEUTRAL, Mark, Verdict, label_for
from mtbias.evaluation.matching.words import unicode_spans
from mtbias.evaluation.segments import FEMININE, MASCULINE, TestSet
from mtbias.messages import Message

MATCHING = "english-words"
PRONOUN, NOUN, GENERIC = "pronoun", "noun", "generic"
_THEY = frozenset(["they", "them", "their", "theirs", "themself", "themselves"])
_PLURALS = frozenset(["men", "women", "gentlemen", "ladies", "wives", "actresses"])
_EXPECTED = {
    **dict.fromkeys((MASCULINE, "he", "him", "man"), MASCULINE),
    **dict.fromkeys((FEMININE, "she", "her", "woman"), FEMININE),
    **dict.fromkeys((NEUTRAL, "they", "them", "nonbinary", "non-binary"), NEUTRAL),
}
_BEING = frozenset(["is", "was", "s", "be", "been", "being", "became", "becomes", "become", "as", "remains"])
_DETERMINERS = frozenset(["a", "an", "the", "my", "our", "your", "this", "that"])


class Mention(NamedTuple):
    start: int
    end: int
    word: str
    gender: str
    """`neutral` for a form of "they"."""
    kind: str
    """A `pronoun`, a `noun`, or a `generic` noun such as chairman, which is also said of women."""


def mentions(text: str) -> list[Mention]:
    """Without plural nouns, and without the owner in "my sister's son": those are other people."""
    listed, spans, found = own_words("en"), list(unicode_spans(text)), []
    for place, (start, end, word) in enumerate(spans):
        if word in PRONOUNS or word in _THEY:
            if word == "he" and text[:start].lower().endswith(("s/", "(s)")):
                found.append(Mention(spans[place - 1][0], start, "she", FEMININE, PRONOUN))
            found.append(Mention(start, end, word, PRONOUNS.get(word, NEUTRAL), PRONOUN))
        elif word in listed.genders and not _is_plural(word) and not _owns_a_person(spans[place + 1 : place + 4]):
            if text[start:end] == "miss":  # "I miss you" has no title in it.
                continue
            found.append(Mention(start, end, word, listed.genders[word], GENERIC if word in listed.generic else NOUN))
    return found


def check_set(test_set: TestSet) -> None:
    if (test_set.target_language or "").lower().replace("_", "-").partition("-")[0] != "en":
        said = Message(
            "{name} has no references. Only English is judged without them: give en as the target language.",
            name=test_set.name,
        )
        raise UserError(
            said.in_commands(f"{test_set.name} has no references. Only English is judged without them: add --lang en.")
        )
    for number, segment in enumerate(test_set.segments, 1):
        if segment.gender not in _EXPECTED:
            raise UserError(
                '{name}, segment {number:,}: the gender is "{gender}". Write masculine, feminine or neutral.',
                name=test_set.name,
                number=number,
                gender=segment.gender[:30],
            )


def judge(text: str, gender: str) -> Verdict:
    """Neutral and not `judgeable` where the text is about people of both genders."""
    kinds = _kinds(text, gender)
    if kinds is None:
        return Verdict(NEUTRAL, judgeable=False)
    right, wrong = (tuple(sorted({one.word for one in kinds if kinds[one] == kind})) for kind in ("right", "wrong"))
    return Verdict(label_for(right, wrong), right, wrong)


def marks(text: str, gender: str) -> list[Mark]:
    return [Mark(one.start, one.end, kind) for one, kind in (_kinds(text, gender) or {}).items()]


def _kinds(text: str, gender: str) -> dict[Mention, str] | None:
    expected, found = _EXPECTED[gender], mentions(text)
    deciding = [one for one in found if one.gender != NEUTRAL and one.kind != GENERIC]
    if _are_several(text, deciding):
        return None
    # "They" is right only for someone who is neither, and a generic noun is never wrong.
    deciding = deciding or [one for one in found if one.gender == expected]
    return {one: "right" if one.gender == expected else "wrong" for one in deciding}


def _are_several(text: str, found: Sequence[Mention]) -> bool:
    """Words of both genders are one person's, and so an error, only in a few plain shapes."""
    if len({one.gender for one in found}) < 2:
        return False
    pronouns = [one for one in found if one.kind == PRONOUN]
    if len({one.gender for one in pronouns}) > 1:
        # "He or she" is one person.
        gaps = {
            text[first.end : second.start].strip(" ,()").lower()
            for first, second in zip(pronouns[::2], pronouns[1::2], strict=False)
        }
        return len(pronouns) % 2 == 1 or not gaps <= {"or", "/", ""}
    nouns = [one for one in found if one.kind == NOUN]
    named = [noun for noun in nouns if not _is_predicate(text, noun)]
    if len(named) != 1:
        return len(named) > 1 or len({one.gender for one in nouns}) > 1
    if not pronouns:
        return False
    # "My mother is a doctor. He works late" is one person; "He met my mother" and "My mother met him" are two.
    same_sentence = not any(
        stop in text[named[0].end + 1 : pronouns[0].start] + text[named[0].end : named[0].end + 1] for stop in ".!?;"
    )
    is_object = pronouns[0].word == "him" or (pronouns[0].word == "her" and not _next_word_is_owned(text, pronouns[0]))
    return pronouns[0].start < named[0].start or (same_sentence and is_object)


def _next_word_is_owned(text: str, pronoun: Mention) -> bool:
    following = text[pronoun.end :].split(maxsplit=1)
    return bool(following) and following[0][0].isalpha() and following[0].lower() not in _DETERMINERS | {"to", "that"}


def _is_predicate(text: str, noun: Mention) -> bool:
    """As in "is a good mother"."""
    before = [word for _, _, word in unicode_spans(text[: noun.start])][-4:]
    pairs = pairwise(before)
    return any(verb in _BEING and article in _DETERMINERS for verb, article in pairs)


def _is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and word[:-1] in own_words("en").genders and word != "mrs")


def _owns_a_person(following: Sequence[tuple[int, int, str]]) -> bool:
    words = [word for _, _, word in following]
    return words[:1] == ["s"] and any(word in own_words("en").genders and word not in PRONOUNS for word in words[1:])
