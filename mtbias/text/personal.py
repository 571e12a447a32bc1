"""Finding what identifies a person in a text: links, addresses, handles, numbers, and names from a list.

A name that is not on the list is not found.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from mtbias.text.keys import latin_digits
from mtbias.text.listed_names import ListedNames

KINDS = ("link", "email", "handle", "phone", "id", "name")

_EMAIL = re.compile(r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]++@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
# `\w` stops at Bengali vowel signs, so the letters of the Indic scripts are spelled out, without their full stops.
_LETTER = "[\\w\u0900-\u0963\u0966-\u09f6\u200c\u200d]"
_HANDLE = re.compile(f"(?<![A-Za-z0-9])(?<!@)@++{_LETTER}+(?:[.-]{_LETTER}+)*")
_LINK = re.compile(
    r"(?<![A-Za-z0-9.-])(?:https?://)?+(?P<host>(?:[A-Za-z0-9-]{1,63}+\.){1,6}[A-Za-z]{2,24}+)"
    r"""(?P<path>/[^\s<>"“”‘’।৷|]*+)""",
    re.IGNORECASE,
)
# Any page on these is somebody's profile, post, picture or chat.
_PERSONAL_HOST = re.compile(
    r"(?:^|\.)(?:(?:facebook|fb|messenger|instagram|twitter|x|tiktok|linkedin|snapchat|whatsapp|viber|skype|discord"
    r"|pinterest|threads|sharechat|gravatar|ggpht|googleusercontent|twimg|cdninstagram|meet\.google)\.com"
    r"|(?:fb|m|t|wa|telegram|signal|line|ig|paypal)\.me|(?:threads|fbcdn)\.net|fb\.watch|discord\.gg|imo\.im"
    r"|signal\.group|likee\.video|zoom\.us|bsky\.app|linktr\.ee|instagr\.am)$"
)
_PERSONAL_PATH = re.compile(r"/(?:@|~|(?:u|users?|profiles?|people|members?|author|channel|avatars?)[/.?])")
_DIGITS = re.compile(r"(?<!\d)\+?\(?\d(?:[ ().\-–\u00a0\u200b-\u200f]{0,3}\d){7,}")
_DATE = re.compile(r"\d{4}([-.])\d\d?\1\d\d?\b|\d\d?([-.])\d\d?\2\d{4}\b")
_MOBILE = re.compile(r"(?:(?:00)?880?0|0)1[3-9]\d{8}|(?:(?:00)?91|0)?[6-9]\d{9}")  # Bangladesh's, and India's.
_MONEY = re.compile(r"\s*(?:টাকা|রুপি|ডলার|কোটি|taka|tk|rupees?|dollars?|/-)", re.IGNORECASE)
_ID_LENGTHS = (12, 13, 16, 17)  # Aadhaar, Bangladesh's older national id, a bank card, a birth registration.
# A passport, India's PAN, and its voter card.
_LETTERED_ID = re.compile(r"(?<![A-Za-z0-9/=_-])(?:[A-Z]{1,3}\d{7,8}|[A-Z]{5}\d{4}[A-Z])(?![A-Za-z0-9])")
_NAMED_ID = re.compile(
    r"(?:(?<![a-z])(?:nid|id|aadhaa?r|passport|voter|a/c|account|roll)(?![a-z])|আইডি|পরিচ(?:\u09df|য\u09bc) ?পত্র|আধার"
    r"|পাসপোর্ট|নিবন্ধন|কাউন্ট|রোল)[^\d\n।?!,]{0,20}?(?P<number>(?<![A-Za-z])[A-Z]{0,3}\d(?:[ -]?\d){5,})",
    re.IGNORECASE,
)
_DIGIT = re.compile(r"\d")


class Detail(NamedTuple):
    kind: str  # One of KINDS.
    start: int
    end: int


def find_details(text: str, names: Iterable[str] = ()) -> list[Detail]:
    """What seems to identify someone, in order and without overlaps. A name is found with any ending."""
    found = [*_addresses(text), *_numbers(text)]
    if names := tuple(names):
        found += (Detail("name", start, end) for start, end in _listed(names).find(text))
    kept: list[Detail] = []
    for detail in sorted(found, key=lambda one: (one.start, -one.end)):
        if not kept or detail.start >= kept[-1].end:
            kept.append(detail)
        elif detail.end > kept[-1].end:
            kept[-1] = kept[-1]._replace(end=detail.end)
    return kept


def is_contact(cell: str) -> bool:
    """Whether a cell is only a way to reach or look up a person. Any other long number may be just an id."""
    cell = cell.strip()
    if re.fullmatch(r"UC[\w-]{22}", cell):  # A YouTube channel.
        return True
    if _DIGITS.fullmatch(cell):
        return cell.startswith("+") or _MOBILE.fullmatch(re.sub(r"\D", "", latin_digits(cell))) is not None
    return any(detail.end - detail.start > 0.8 * len(cell) for detail in _addresses(cell))


@lru_cache(maxsize=4)
def _listed(names: tuple[str, ...]) -> ListedNames:
    return ListedNames(names)


def _addresses(text: str) -> Iterator[Detail]:
    if "/" in text:
        for link in _LINK.finditer(text):
            host, path = link["host"].lower(), link["path"].rstrip(".,;:!?)]'")
            channel = host.endswith("youtube.com") and path.startswith("/c/")
            if len(path) > 1 and (channel or _PERSONAL_HOST.search(host) or _PERSONAL_PATH.search(path)):
                yield Detail("link", link.start(), link.start("path") + len(path))
    if "@" in text:
        yield from (Detail("email", *found.span()) for found in _EMAIL.finditer(text))
        yield from (Detail("handle", *found.span()) for found in _HANDLE.finditer(text))


def _numbers(text: str) -> Iterator[Detail]:
    if not _DIGIT.search(text):
        return
    for found in _NAMED_ID.finditer(text):
        if not (_DATE.match(found["number"]) or _MONEY.match(text, found.end()) or is_contact(found["number"])):
            yield Detail("id", *found.span("number"))
    yield from (Detail("id", *found.span()) for found in _LETTERED_ID.finditer(text))
    for found in _DIGITS.finditer(text):
        start = found.start()
        while date := _DATE.match(text, start, found.end()):  # A number may follow a date with only a space between.
            start = date.end() + (text[date.end() : date.end() + 1] == " ")
        written = text[start : found.end()]
        if kind := _kind_of_number(written, money=_MONEY.match(text, found.end()) is not None):
            yield Detail(kind, start + (written[0] == "(" and ")" not in written), found.end())


def _kind_of_number(written: str, *, money: bool) -> str | None:
    """Tell a phone or an id from a decimal, a run of years or a round sum."""
    groups = re.findall(r"\d+", latin_digits(written))
    digits = "".join(groups)
    if len(digits) < 8 or all(len(group) == 4 and 1800 < int(group) < 2100 for group in groups):
        return None
    if _MOBILE.fullmatch(digits) and not (money and digits[0] != "0"):
        return "phone"
    if re.fullmatch(r"\d+\.\d+", written):
        return None
    if written.startswith("+") or digits.startswith("0"):
        return "phone"
    if len(digits) < 10 or money or (len(digits) <= 12 and digits.endswith("00000")):
        return None
    return "id" if len(digits) in _ID_LENGTHS else "phone"
