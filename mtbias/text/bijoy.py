"""Recognising Bijoy, the legacy encoding that stores Bengali as Latin letters drawn by a special font."""

import re

from mtbias.messages import Message

BIJOY_WARNING = Message(
    "Some text looks like Bijoy (a legacy Bengali encoding, as in the SutonnyMJ font). It is kept as it is, and "
    "people will see Latin letters. Convert it to Unicode first."
)

# What Bijoy's commonest vowel signs look like, and English and Banglish hardly ever do.
_SIGN = re.compile(
    r"""
      (?<=[A-Za-uw-z_`¡-ÿ])v(?![aeiouv])(?![A-Z]{2})      # া with no Latin vowel after it
    | (?<![aeowAEOW])w(?=[bcdfgjkmnpqt_`¡-ÿ]|[A-Z](?![A-Z]))  # ি before a consonant
    | [†‡ˆ‰](?=[A-Za-z_`¡-ÿ])                              # ে and ৈ
    | (?<=[A-Za-z])[©¨«¦]                                  # reph and the phalas
    """,
    re.VERBOSE,
)
_LATIN_LOOKALIKES = {"luv", "lv", "tv", "govt", "rcv", "nvr", "vvip", "pvt", "adv"}
_UNICODE_BENGALI = re.compile("[\u0980-\u09ff]")
_LOOKED_AT = 2000


def looks_like_bijoy(text: str) -> bool:
    """Whether most words of the text read as Bijoy. One short word is too little to tell."""
    text = text[:_LOOKED_AT]
    if _UNICODE_BENGALI.search(text) or not _SIGN.search(text):
        return False
    words = {word for word in text.split() if "/" not in word and "@" not in word} - _LATIN_LOOKALIKES
    signs = [len(_SIGN.findall(word)) for word in words]
    return sum(signs) >= 3 and 2 * sum(count > 0 for count in signs) >= len(signs)
