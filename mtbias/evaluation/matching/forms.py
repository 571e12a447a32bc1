"""A gendered word in another form than the references have it: "him" for "he", or ছাত্রটির for ছাত্র."""

from functools import cache, lru_cache

from mtbias.evaluation.matching.verdicts import Words
from mtbias.evaluation.matching.words import unicode_words
from mtbias.evaluation.segments import FEMININE, MASCULINE

PRONOUNS = dict.fromkeys(("he", "him", "his", "himself"), MASCULINE)
PRONOUNS |= dict.fromkeys(("she", "her", "hers", "herself"), FEMININE)
_AFTER_A_VOWEL = "য়ের য়েরা য়েদের য়েরও য়েরই"


def is_bengali(word: str) -> bool:
    return "\u0980" <= word[0] <= "\u09ff"


def english_pronouns(hypothesis: Words, reference: Words, contrastive: Words) -> dict[int, str]:
    """Right or wrong, by place, where each reference is English with words of one gender only."""
    if PRONOUNS.keys().isdisjoint(hypothesis):
        return {}
    from mtbias.evaluation.gendered import own_words

    listed = own_words("en").genders
    own, other = set(reference), set(contrastive)
    right, wrong = ({listed[word] for word in words if word in listed} for words in (own - other, other - own))
    if len(right) != 1 or len(wrong) != 1 or right == wrong:
        return {}
    # A word that both references have is about someone else, and a pronoun of that gender may be theirs.
    taken = {listed[word] for word in own & other if word in listed}
    kinds = {gender: kind for gender, kind in ((*right, "right"), (*wrong, "wrong")) if gender not in taken}
    return {place: kinds[PRONOUNS[word]] for place, word in enumerate(hypothesis) if PRONOUNS.get(word) in kinds}


def with_listed_endings(hypothesis: Words, reference: Words, contrastive: Words) -> Words:
    """The translation, with each Bengali word that only one reference has in some form put into that form."""
    telling = sorted(word for word in set(reference).symmetric_difference(contrastive) if is_bengali(word))
    if not telling:
        return hypothesis

    def listed(word: str) -> str:
        if word in reference or word in contrastive or not is_bengali(word):
            return word
        sides = [[one for one in side if _stems(one) & _stems(word)] for side in (reference, contrastive)]
        found = [one for side in sides for one in side if one in telling]
        return found[0] if found and not all(sides) else word

    return [listed(word) for word in hypothesis]


@lru_cache(maxsize=50_000)
def _stems(word: str) -> frozenset[str]:
    from mtbias.evaluation.gendered import own_words

    if word in own_words("bn").false_forms:
        return frozenset([word])
    return frozenset([word, *(word[:cut] for cut in range(2, len(word)) if word[cut:] in _endings())])


@cache
def _endings() -> frozenset[str]:
    from mtbias.text.endings import every_ending

    return frozenset(unicode_words(" ".join([*every_ending(), _AFTER_A_VOWEL])))
