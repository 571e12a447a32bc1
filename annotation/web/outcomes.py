"""Saying in the page's language what a job, a file reader or a check has said in English.

Such messages are written by workers, phones' syncs and mtbias, which cannot know who will read them, and the commands
and the API give them as they are. So they are stored in English, and recognised by their wording when shown.
"""

import re
from functools import cache, cached_property
from pathlib import Path

from django.utils.translation import get_language

LOCALE = Path(__file__).parent.parent / "locale"
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_NUMBERS = ("n", "m", "k")
_FULL_STOP = "।"
_JOINT = re.compile(r"(?<=[.।:]) ")
# A message can quote what a phone or a file sent, so the work spent on one is bounded.
_LONGEST, _MOST_JOINTS = 2000, 24


class Wording:
    """An entry of `outcomes.po`. It fits whatever its case, and with or without its full stop."""

    def __init__(self, english: str, translation: str) -> None:
        self._parts = PLACEHOLDER.split(_without_stop(english))
        self._translation = _without_stop(translation)
        self.clue = max((run for part in self._parts[::2] for run in part.split("(s)")), key=len).lower()
        self.fixed_length = sum(map(len, self._parts[::2]))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        pattern, last = re.escape(self._parts[0]), len(self._parts) - 2
        for at in range(1, len(self._parts), 2):
            name, following = self._parts[at], re.escape(self._parts[at + 1])
            # A name that opens a message must not swallow the file's name, or the sentence, before it.
            value = r"[\d,]+" if name in _NUMBERS else ".*?" if pattern else "(?:(?![.:] ).)+?"
            # Atomic groups never backtrack, which keeps matching linear.
            pattern += f"(?P<{name}>{value}){following}" if at == last else f"(?>(?P<{name}>{value}){following})"
        return re.compile(pattern.replace(r"\(s\)", "s?") + r"(?P<_stop>\.?)", re.IGNORECASE | re.DOTALL)

    def translate(self, text: str) -> str | None:
        if not (found := self._pattern.fullmatch(text)):
            return None

        def fill(placeholder: re.Match[str]) -> str:
            value = found[placeholder[1]]
            return translate_outcome(value) if placeholder[1].startswith("cause") else value

        return PLACEHOLDER.sub(fill, self._translation) + (_FULL_STOP if found["_stop"] else "")


def translate_outcome(message: str) -> str:
    """The message in the active language, or as it came if its wording is not known."""
    wordings = _wordings(get_language())
    if not wordings or len(message) > _LONGEST or len(joints := list(_JOINT.finditer(message))) > _MOST_JOINTS:
        return message
    lowered = message.lower()
    likely = [wording for wording in wordings if wording.clue in lowered]

    def sentence(text: str) -> str | None:
        if text.endswith(_FULL_STOP):
            return text
        return next(filter(None, (wording.translate(text) for wording in likely)), None)

    @cache
    def rest(start: int) -> str | None:
        later = [joint.start() for joint in joints if joint.start() > start]
        for end in later:
            if message[end - 1] != ":" and rest(end + 1) and (head := sentence(message[start:end])):
                return f"{head} {rest(end + 1)}"
        if whole := sentence(message[start:]):
            return whole
        # What stands before a colon is the name of a file or a question, and is kept.
        named = next((end for end in later if message[end - 1] == ":" and rest(end + 1)), None)
        return None if named is None else f"{message[start:named]} {rest(named + 1)}"

    return rest(0) or message


def catalogue(language: str) -> dict[str, str]:
    path = LOCALE / language / "outcomes.po"
    if not path.exists():
        return {}
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file, abort_invalid=True) if entry.id}


@cache
def _wordings(language: str | None) -> list[Wording]:
    """The most exact first."""
    entries = catalogue(language).items() if language else ()
    return sorted((Wording(*entry) for entry in entries), key=lambda wording: -wording.fixed_length)


def _without_stop(text: str) -> str:
    return text if text.endswith("...") else text.removesuffix(".").removesuffix(_FULL_STOP)
