"""Counts in the English of commands and dataset cards. Pages use gettext's plurals."""


def counted(number: int, noun: str) -> str:
    """Such as "1 item" or "1,200 items", for a noun whose plural takes an s."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
