"""Text that another program spoiled before it reached us. No reader can mend it, so say how to avoid it."""

import re
from collections.abc import Sequence

from mtbias.errors import UserError
from mtbias.messages import Message
from mtbias.text.keys import fold_variants

_QUESTION_WORDS = re.compile(r"(?<![A-Za-z0-9?])\?{2,}+[ ,-]++\?{2,}|^\s*+\?{3,}+\s*$")
_QUESTION_SENTENCE = re.compile(r"(?<![A-Za-z0-9?])\?{2,}+(?:[ ,-]++\?{2,}+){2}")
_BEYOND_CODE_PAGES = re.compile("[\u0600-\u0dff\u3000-\ud7ff\U0001f000-\U0001faff]")
# The first two bytes of Bengali and Devanagari letters in UTF-8, as Windows and the Mac show them.
_MISDECODED = re.compile("(?:(?:à[¤¥¦§]|‡[§•¶ß]).?){3}")
_VISIBLE = re.compile(r"[^\s\x00-\x1f\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#ERROR!", "#NUM!", "#NULL!"}
_BENGALI = re.compile("[\u0985-\u09e3]")
_NO_LETTER = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# No word has these: a vowel sign at its start, after a vowel or after a hasant, or a stray letter of another script.
_MISSPELT = re.compile(
    "(?<![\u0981\u0995-\u09b9\u09bc\u09dc-\u09df\u09f0\u09f1\u200c\u200d])[\u09be-\u09cc]"
    "|[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0370-\u08ff]"
)


def flaw_in(text: str) -> Message | None:
    """Why a row's text is of no use, if it is not."""
    if not _VISIBLE.search(text):
        return Message("its text is empty")
    if lost_its_letters(text):
        return Message('its letters have been replaced by "????"; save the original as "CSV UTF-8" or .xlsx')
    if text in _SPREADSHEET_ERRORS:
        return Message("its text is {text}: a spreadsheet took the words for a formula and lost them", text=text)
    return None


def is_scrambled(text: str) -> bool:
    """Whether text that was taken out of a PDF has lost its letters, or has them in the order they are drawn in."""
    # A bullet from a font of symbols stands alone.
    words = [word for word in fold_variants(text).split() if len(word) > 1]
    bengali = [word for word in words if _BENGALI.search(word)]
    misspelt = sum(1 for word in bengali if _MISSPELT.search(word))
    lost = sum(1 for word in words if _NO_LETTER.search(word))
    return not words or lost > 0.03 * len(words) or misspelt > max(1, 0.04 * len(bengali), 0.01 * len(words))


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
