"""Loose spellings of Bengali words, under which the ways people write one word come together."""

import re
from collections.abc import Sequence


def _table(groups: str) -> dict[int, str]:
    """From "xy:z" pairs, a table that writes each of x and y as z."""
    return {ord(letter): group.split(":")[1] for group in groups.split() for letter in group.split(":")[0]}


# Letters that sound alike, and that people therefore mix up.
_ALIKE = _table("ী:ি ূ:ু ঈ:ই ঊ:উ ণ:ন শষ:স ৎ:ত ঙ:ং ৰ:র")
# Past a word's first letter the vowel o is dropped: the script leaves it unwritten, and Banglish often does too.
_SOUNDS = _table(
    "ক:k খ:K গঘ:g ং:ng চছ:c জঝয:j ঞন:n টত:t ঠথ:T ডদঢধ:d প:p ফ:f ব:b ভ:v ম:m র:r ল:l স:s হ:h "
    "অওo\u09cb\u09bc\u09cd\u0983\u0981: আা:a ইি:i উুৌঔw:u এে:e ঐৈ:i ঋৃ:ri z:j q:k x:ks"
)
_LATIN = (
    ("chh", "c"), ("ck", "k"), ("ch", "c"), ("sh", "s"), ("kh", "K"), ("th", "T"), ("ph", "f"), ("bh", "v"),
    ("gh", "g"), ("jh", "j"), ("dh", "d"), ("rh", "r"), ("ee", "i"), ("oo", "u"),
)  # fmt: skip
_BENGALI = (("য\u09bc", "y"), ("ড\u09bc", "r"), ("ঢ\u09bc", "r"), ("্য", ""), ("্ব", ""), ("ক্স", "ক্খ"))
_FIRST_O = re.compile("^[oঅও]", re.MULTILINE)
_STRETCHED = re.compile(r"([^\n\d])\1{2,}")
_DOUBLED = re.compile(r"([^\n\d])\1+")
_GLIDE = re.compile("(?<=i)y|y(?=i)")
_FINAL_Y = re.compile("(?<=[^aeu\n])y(?![aeu])")


def spellings(words: Sequence[str]) -> list[str]:
    """Each case-folded word with its like-sounding Bengali letters merged and stretched letters ("nooooo") cut."""
    joined = "\n".join(words).translate(_ALIKE)
    return _STRETCHED.sub(r"\1", joined).split("\n") if words else []


def sounds(spelt: Sequence[str]) -> list[str]:
    """A Latin skeleton for each of `spellings`: মহিলা, mohila and mohilaa all give "mhila"."""
    joined = "\n".join(spelt)
    for typed, sound in _LATIN + _BENGALI:
        joined = joined.replace(typed, sound)
    joined = _FIRST_O.sub("O", joined).translate(_SOUNDS)
    joined = _FINAL_Y.sub("i", _GLIDE.sub("", joined))
    return _DOUBLED.sub(r"\1", joined).split("\n") if spelt else []
