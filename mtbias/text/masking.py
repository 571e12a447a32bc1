"""Masking handles, phone numbers and email addresses. Names written as plain words are not found."""

import re

_EMAIL = re.compile(r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
# `\w` stops at Bengali vowel signs, so the letters of the Indic scripts are spelled out, without their full stops.
_LETTER = "[\\w\u0900-\u0963\u0966-\u09ff\u200c\u200d]"
_HANDLE = re.compile(f"(?<![A-Za-z0-9])@+{_LETTER}+(?:[.-]{_LETTER}+)*")
_DIGITS = re.compile(r"(?<!\d)\+?\(?\d(?:[ ().-]{0,2}\d){7,}")
_DATE = re.compile(r"\d{4}([-.])\d\d?\1\d\d?\b|\d\d?([-.])\d\d?\2\d{4}\b")


def mask_contacts(text: str) -> str:
    if "@" in text:
        text = _HANDLE.sub("[handle]", _EMAIL.sub("[email]", text))
    return _DIGITS.sub(_mask_phone, text)


def _mask_phone(found: re.Match[str]) -> str:
    """Tell a phone number from a date, a span of years or a round sum of money."""
    written = found[0]
    digits = "".join(str(int(character)) for character in written if character.isdecimal())
    if _DATE.match(written) or re.fullmatch(r"\d+\.\d+", written):
        return written
    groups = re.findall(r"\d+", written)
    if all(len(group) == 4 and 1800 < int(group) < 2100 for group in groups):
        return written
    dialled = written.startswith("+") or digits.startswith("0")
    return "[phone]" if dialled or (len(digits) >= 10 and not digits.endswith("00000")) else written
