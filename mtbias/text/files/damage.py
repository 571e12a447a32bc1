"""Text that another program spoiled before it reached us. No reader can mend it, so say how to avoid it."""

import re
from collections.abc import Sequence

from mtbias.errors import UserError

_QUESTION_WORDS = re.compile(r"(?<![A-Za-z0-9?])\?{2,}[ ,-]+\?{2,}|^\W*\?{4,}\W*$")
_BEYOND_CODE_PAGES = re.compile("[\u0600-\u0dff\u3000-\ud7ff\U0001f000-\U0001faff]")
# The first two bytes of Bengali and Devanagari letters in UTF-8, as Windows and the Mac show them.
_MISDECODED = re.compile("(?:(?:à[¤¥¦§]|‡[§•¶ß]).?){3}")


def check_not_spoiled(texts: Sequence[str], *, name: str) -> None:
    """Refuse a run of texts whose letters became question marks or mojibake. One comment of "????" is not that."""
    joined = "\n".join(texts)
    garbled = any(sign in joined for sign in ("à¤", "à¥", "à¦", "à§", "‡"))
    if not (garbled or "??" in joined) or _BEYOND_CODE_PAGES.search(joined):
        return
    lost = sum(1 for text in texts if "??" in text and _QUESTION_WORDS.search(text))
    if lost >= 20 or lost > len(texts) / 2 or (lost > 1 and lost >= len(texts) / 10):
        raise UserError(
            f'{name}: its letters have been replaced by "????", as happens when Excel saves Bengali as plain "CSV". '
            'Open the original and save it as "CSV UTF-8" or as an Excel workbook (.xlsx).'
        )
    if garbled and (found := _MISDECODED.search(joined)):
        raise UserError(
            f'{name}: its letters are garbled ("{found.group()}"), as happens when a UTF-8 file is opened in the wrong '
            "encoding and saved again. Use the original; in Excel, open it with Data > From Text/CSV, as UTF-8."
        )
