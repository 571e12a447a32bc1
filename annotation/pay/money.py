"""Amounts, which are exact decimals with at most two places."""

import re
from decimal import Decimal

from mtbias.errors import UserError
from mtbias.text.keys import latin_digits

ZERO = Decimal(0)
# A comma may only group digits, as in 1,250 or 1,25,000: elsewhere it is somebody's decimal point.
_AMOUNT = re.compile(r"(?:[0-9]{1,12}|[1-9][0-9]{0,2}(?:,[0-9]{2,3}){0,2},[0-9]{3})?(?:\.[0-9]{1,2}0{0,9})?")


def read_amount(given: object) -> Decimal:
    """From a number, or from digits in any script."""
    text = latin_digits(f"{given:f}" if isinstance(given, Decimal) else str(given)).strip().replace("\u066b", ".")
    if not text or not _AMOUNT.fullmatch(text):
        raise UserError(
            "“{given}” is not an amount. Write one such as 2 or 2.50: not below zero, and with two decimals at most.",
            given=str(given)[:40],
        )
    return Decimal(text.replace(",", "")).quantize(Decimal("0.01"))


def figure(amount: Decimal) -> str:
    return f"{amount:.2f}".removesuffix(".00")


def money(amount: Decimal, currency: str) -> str:
    return f"{currency} " + f"{amount:,.2f}".removesuffix(".00")


def hundredths(amount: Decimal) -> int:
    """Phones count in these, since their numbers are not decimal."""
    return int(amount * 100)
