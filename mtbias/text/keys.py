"""Keys for matching text that looks the same but was typed differently. The text itself is never changed."""

import hashlib
import re
import unicodedata

# Joiners, direction marks, soft hyphens and variation selectors change how a text is drawn, not what it says.
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff"
_SAME_LETTER = {
    "\u0985\u09be": "\u0986",  # আ typed as অ and a vowel sign
    "\u09be\u09c7": "\u09cb",  # the halves of ো in the wrong order
    "\u09d7\u09c7": "\u09cc",  # and of ৌ
    "\u09ac\u09bc": "\u09b0",  # র typed as ব and a dot
    "\u09f7": "\u0964",  # a currency sign that many keyboards give for the full stop
}
_OLD_KHANDA_TA = "\u09a4\u09cd\u200d"
_invisible = re.compile(f"[{_INVISIBLE}]")
_variant = re.compile("|".join(_SAME_LETTER))
# Anything but ASCII, plain Bengali letters, common punctuation and emoji, which normalising would leave alone.
_unusual = re.compile(
    "[^\x00-\x7f\u0964\u0980-\u09bb\u09bd-\u09d6\u09e0-\u09f6\u2010-\u2027\U0001f300-\U0001faff]"
    "(?<![\u09a1\u09af]\u09bc)"
)
_SPLIT_VOWELS = ("\u09c7\u09be", "\u09be\u09c7", "\u0985\u09be")
_digit = re.compile(r"[^\D0-9]")


def fold_variants(text: str) -> str:
    """One spelling for each way of typing the same letters. White space and case are kept."""
    if text.isascii():
        return text
    text = text.replace("\u09df", "\u09af\u09bc").replace("\u09dc", "\u09a1\u09bc")
    if not _unusual.search(text) and not any(map(text.__contains__, _SPLIT_VOWELS)):
        return text  # Most Bengali ends here, in half the time.
    if _invisible.search(text):
        text = _invisible.sub("", text.replace(_OLD_KHANDA_TA, "\u09ce"))
    text = unicodedata.normalize("NFC", text)
    folded, changes = _variant.subn(lambda match: _SAME_LETTER[match[0]], text)
    return fold_variants(folded) if changes else text


def matching_key(text: str) -> str:
    """Equal for two texts that are the same item: Unicode variants and white space are folded, case is kept."""
    return " ".join(fold_variants(text).split())


def text_digest(text: str) -> str:
    """A matching key of fixed length. Databases store it, so it must never change."""
    return hashlib.blake2b(matching_key(text).encode(), digest_size=16).hexdigest()


def search_key(text: str) -> str:
    """The matching key with case and digits folded too, for searching."""
    return latin_digits(matching_key(text).casefold())


def latin_digits(text: str) -> str:
    """Write the digits of any script as 0-9, keeping leading zeros: ০০৭ becomes 007."""
    return text if text.isascii() else _digit.sub(lambda match: str(int(match[0])), text)
