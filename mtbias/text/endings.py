"""The endings that a Bengali noun takes, in its own script and in Latin letters."""

from itertools import product

import regex

from mtbias.text.keys import search_key

# A plural or an article, then a case, then a stress; any of the three may be missing.
_BENGALI = (
    "রা েরা এরা দের দেরকে গো টা টি ডা গুলো গুলা গুলি গুলান গন",
    "র ের এর য়ের কে রে েরে তে ে য়",
    "ও ই",
)
_LATIN = ("ra era der dr go ta ti da gulo gula guli s", "r er yer ke k re ere te e y", "o i")
# Search takes these too, which follow a vowel: মায়েরা. Adding one above instead changes the lexicon's scores.
_ALSO_IN_SEARCH = ("য়েরা য়েদের গণ", "য়ে", "")

_LETTER = r"[\p{L}\p{M}\p{N}]"
_SPACED = regex.compile(rf"(?V1)[{_LETTER}--[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}\p{{Thai}}]]")


def every_ending() -> list[str]:
    """As search keys, in both scripts, the empty one included."""
    choices = ([["", *slot.split()] for slot in slots] for slots in (_BENGALI, _LATIN))
    return [search_key("".join(parts)) for slots in choices for parts in product(*slots)]


def word_pattern(key: str) -> regex.Pattern[str]:
    """Finds a search key as a word with any ending: নারী in নারীদের, but not মা in মানুষ."""
    word = regex.escape(key)
    # The word comes first and the look back after it, which lets the engine jump from one occurrence to the next.
    start = f"(?<!{_LETTER}{word})" if _SPACED.match(key[0]) else ""
    if not _SPACED.match(key[-1]):
        return regex.compile(word + start)
    slots = _LATIN if key[-1].isascii() else map(" ".join, zip(_BENGALI, _ALSO_IN_SEARCH, strict=True))
    ending = "".join(f"(?:{'|'.join(search_key(slot).split())})?" for slot in slots)
    return regex.compile(f"{word}{start}{ending}(?!{_LETTER})")
