"""Masking what identifies a person. Names written as plain words are found only if they are listed."""

from collections.abc import Iterable

from mtbias.text.personal import find_details


def mask_contacts(text: str, names: Iterable[str] = ()) -> str:
    """The text with [link], [email], [handle], [phone], [id] or [name] in place of each detail."""
    parts: list[str] = []
    done = 0
    for kind, start, end in find_details(text, names):
        parts += text[done:start], f"[{kind}]"
        done = end
    return "".join([*parts, text[done:]])
