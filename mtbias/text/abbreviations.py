"""Words whose full stop does not end a sentence."""

import re

from mtbias.text.keys import fold_variants


def _words(listed: str) -> frozenset[str]:
    return frozenset(fold_variants(listed).split())


# Titles, and the Latin letters as Bengali spells them in initials. Something always follows these.
_LEADING = _words(
    "ডা ডাঃ মো মোহা মোছা মোসা মোসাম্মৎ মু মুহা মি মিসেস প্রো প্রফে অধ্যা ইঞ্জি অ্যাড এড এ্যাড লে মে ব্রি ব্রিগে জেনা ক্যাপ্টে "
    "আলহাজ মাও মৌ শ্রী সৈ আব্দু পৃ দ্র বি প্রা সা রা রহ খ্রি খৃ খ্রী হি মৃ "
    "সি ডি এফ জি এইচ আই জে কে এল এম এন পি কিউ আর এস টি ইউ ভি ডব্লিউ ডাব্লিউ এক্স ওয়াই জেড डॉ श्री प्रो "
    "mr mrs ms mx dr dra prof md mst mohd engr adv st sr sra srta mme mlle hr fr rev hon gen lt col capt maj sgt gov "
    "sen mt vs cf e.g i.e z.b bzw ca"
)
# These may be a sentence's last word too.
_TRAILING = _words("etc jr inc ltd co corp pvt govt dept univ approx usw লি লিমি ইং কি.মি সে.মি কি.গ্রা")
_BEFORE_A_NUMBER = _words("no nr p pp vol fig ch art sec tk rs jan feb mar apr jun jul aug sep sept oct nov dec নং")
_BENGALI_LETTER = re.compile("[\u0985-\u09b9\u09dc-\u09df]\u09bc?")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}")
_GERMAN_MONTH = re.compile(r"(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jahrhundert)\b")


def is_abbreviation(word: str, following: str) -> bool:
    """Whether the full stop after `word` leaves the sentence open, given the text that follows it."""
    key = fold_variants(word).lower()
    if key in _LEADING or (len(word) == 1 and word.isupper()):
        return True
    if key in _TRAILING or (word.isascii() and _DOTTED.fullmatch(word)):
        return not following[:1].isupper() or word.isupper()
    if word.isdigit():
        return len(word) <= 2 and _GERMAN_MONTH.match(following) is not None
    if key in _BEFORE_A_NUMBER:
        return following[:1].isdigit()
    last = key.rpartition(".")[2]
    return _BENGALI_LETTER.fullmatch(last) is not None or (not last.isascii() and last in _LEADING)
