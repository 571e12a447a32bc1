"""Codes that a spreadsheet took for dates: 3-1-07 comes back as 3/1/2007, 2007-03-01 or 1-Mar-07."""

import re

Numbers = tuple[int, ...]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})"
_MIDNIGHT = r"(?:[T ]0?0:00(?::00)?)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DATES = [
    re.compile(pattern + _MIDNIGHT, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
        r"(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>\d\d)",
        rf"(?P<day>\d\d?)[- ]{_MONTH}(?:[- ](?P<year>\d\d|\d{{4}}))?",
        rf"{_MONTH}-(?P<day>\d\d)(?P<year>)",
    )
]


def numbers_in(code: str) -> Numbers | None:
    """The parts of a code that a spreadsheet could take for a date."""
    if re.fullmatch(r"\d{1,4}([-/.]\d{1,4}){1,2}", code, re.ASCII):
        return tuple(map(int, re.split(r"\D", code)))
    return None


def codes_behind(written: str) -> list[Numbers]:
    """Each code that a spreadsheet, in any country's settings, would show as this date. Empty if it is no date."""
    if not (found := next(filter(None, (date.fullmatch(written) for date in _DATES)), None)):
        return []
    named = found["month"].lower()
    day, month = int(found["day"]), _MONTHS.index(named) + 1 if named in _MONTHS else int(named)
    if not (1 <= min(day, month) <= 12 and max(day, month) <= 31):
        return []
    # A code of two parts is given the year in which it was typed, or else the first of the month.
    codes: set[Numbers] = {(day, month), (month, day)}
    if found["year"]:
        year = int(found["year"]) % 100
        codes |= {(day, month, year), (month, day, year), (year, month, day)}
        codes |= {(month, year)} if day == 1 else {(day, year)} if month == 1 else set()
    return sorted(codes)
