"""Text that another program spoiled before it reached us. No reader can mend it, so say how to avoid it."""

import re
from collections.abc import Sequence

from mtbias.errors import UserError

_QUESTION_WORDS = re.compile(r"(?<![A-Za-z0-9?])\?{2,}+[ ,-]++\?{2,}|^\s*+\?{3,}+\s*$")
_QUESTION_SENTENCE = re.compile(r"(?<![A-Za-z0-9?])\?{2,}+(?:[ ,-]++\?{2,}+){2}")
_BEYOND_CODE_PAGES = re.compile("[\u0600-\u0dff\u3000-\ud7ff\U0001f000-\U0001faff]")
# The first two bytes of Bengali and Devanagari letters in UTF-8, as Windows and the Mac show them.
_MISDECODED = re.compile("(?:(?:à[¤¥¦§]|‡[§•¶ß]).?){3}")


def lost_its_letters(text: str) -> bool:
    """Whether all that is left of a sentence is question marks, in runs as long as its words were."""
    return "???" in text and bool(_QUESTION_SENTENCE.search(text)) and not any(map(str.isalpha, text))


def check_not_spoiled(texts: Sequence[str], *, name: str) -> None:
    """Refuse a run of texts whose letters became question marks or mojibake. One comment of "????" is not that."""
    joined = "\n".join(texts)
    garbled = any(sign in joined for sign in ("à¤", "à¥", "à¦", "à§", "‡"))
    if not (garbled or "??" in joined) or _BEYOND_CODE_PAGES.search(joined):
        return
    doubtful = [text for text in texts if "??" in text and _QUESTION_WORDS.search(text)]
    sure = sum(1 for text in doubtful if _QUESTION_SENTENCE.search(text))
    if len(doubtful) > len(texts) / 2 or sure >= min(20, len(texts) / 20):
        raise UserError(
            '{name}: its letters have been replaced by "????", as happens when Excel saves Bengali as plain "CSV". '
            'Open the original and save it as "CSV UTF-8" or as an Excel workbook (.xlsx).',
            name=name,
        )
    if garbled and (found := _MISDECODED.search(joined)):
        raise UserError(
            '{name}: its letters are garbled ("{value}"), as happens when a UTF-8 file is opened in the wrong '
            "encoding and saved again. Use the original; in Excel, open it with Data > From Text/CSV, as UTF-8.",
            name=name,
            value=found.group(),
        )
