"""Cutting running text into sentences: Bengali, Banglish, and languages that end a sentence with a full stop."""

import re
from collections.abc import Iterator

from mtbias.text.abbreviations import is_abbreviation

_DANDAS = "।॥৷|"  # Many keyboards give a currency sign or a bar for the danda.
_SURE = "।॥৷。？！؟۔"
_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d\u20e3\U000e0020-\U000e007f"
_MARK = f"[{_DANDAS}{_SURE}.?!…]"
# The marks, then all that still belongs to the sentence: closing quotes, a footnote's number, emoji and smileys.
_END = re.compile(
    rf"(?P<marks>{_MARK}(?: ?{_MARK})*+)"
    rf"(?P<closers>(?:[”’»)\]」』]|[\"'](?!\w))*+)(?:\[\d{{1,3}}\])*+"
    rf"(?:\s*+(?:[{_EMOJI}]++{_MARK}*+|[:;]-?[()DPp]++(?!\w)))*+"
)
# A quote that is never closed, or only far away, must not swallow the sentences after it.
_QUOTED = re.compile(
    r"“[^“”]{1,300}+”|‘[^‘’]{1,300}+’|«[^«»]{1,300}+»|\([^()]{1,200}+\)"
    r"""|(?<![^\s,:(—-])(?:"(?!\s)[^"]{1,300}+(?<!\s)"|'(?!\s)[^']{1,300}+(?<!\s)')(?!\w)"""
)
_LINE = re.compile(r"[^\n\r\u2028\u2029\x0b\x0c\x85]+")
_LETTER = re.compile(r"[^\W\d_]")
_NEXT = re.compile(r"\s*+")
_LAST_WORD = re.compile(r"[^\s(\[\"“‘'«,;:—–-]*\Z")
_NUMBERING = re.compile(r"\s*\(?(?:\d{1,3}(?:\.\d{1,2})*|[ক-ঞ]|[a-h]|[ivx]{1,4})\s*")
_ADDRESS = re.compile(r"://|www\.|\.\w+/")
# Who said it, as in “যাবে?” মা জিজ্ঞেস করলেন। With a comma after the verb, it brings in the next quotation instead.
_SAID = re.compile(
    r"(?:বলে|বলেই|বলতে|শীর্ষক|নামে|নামের|শিরোনামে)\s"
    r"|(?:[^\s,।?!“‘\"]+\s+){0,3}(?:বলল|বলেন|বললেন|বললো|বললাম|শুধাল|জানতে চাই|জিজ্ঞেস কর|জিজ্ঞাসা কর|প্রশ্ন কর)"
    r"[^\s,।]*(?:\s[^\s,।:]+){0,2}\s*[।৷|]"
)
_LOOK = 120


def split_sentences(text: str) -> list[str]:
    """The sentences of a text as they were typed, less the space around them. A line break always ends one."""
    return list(each_sentence(text))


def each_sentence(text: str) -> Iterator[str]:
    """The same, one at a time, in time proportional to the text's length."""
    for line in each_paragraph(text):
        start = 0
        for end in _ends(line):
            yield line[start:end].strip()
            start = end
        yield line[start:].strip()


def each_paragraph(text: str) -> Iterator[str]:
    """The lines that are not blank."""
    return filter(None, (line[0].strip() for line in _LINE.finditer(text)))


def ends_a_sentence(line: str) -> bool:
    """Whether a line stops where a sentence could."""
    tail = line.rstrip()[-_LOOK:]
    last = next((found for found in _END.finditer(tail) if found.end() == len(tail)), None)
    return last is not None and not (last["marks"] == "." and is_abbreviation(_word_before(tail, last.start()), "A"))


def _ends(line: str) -> Iterator[int]:
    """Where each sentence but the last ends. Every sentence has a letter in it."""
    quotations = _QUOTED.finditer(line)
    quoted = next(quotations, None)
    start, letter = 0, _LETTER.search(line)
    for found in _END.finditer(line):
        if letter is None:
            return
        if found.start() < letter.start():
            continue
        while quoted and quoted.end() <= found.start():
            quoted = next(quotations, None)
        if quoted and quoted.start() < found.start() and found.end() < quoted.end():
            continue
        if _is_an_end(line, found, start):
            start, letter = found.end(), _LETTER.search(line, found.end())
            if letter:
                yield start


def _is_an_end(line: str, found: re.Match[str], start: int) -> bool:
    marks, closers = found["marks"], found["closers"]
    resumes = _NEXT.match(line, found.end()).end()  # type: ignore[union-attr]
    following = line[resumes : resumes + _LOOK]
    if not following or following[0] in ",;:" or (len(marks) == 1 and _NUMBERING.fullmatch(line, start, found.start())):
        return False
    if closers and _goes_on_after_closing(line, found, following):
        return False
    if any(mark in _SURE for mark in marks):
        return not (line[found.start() - 1].isdigit() and line[found.end()].isdigit())
    word, spaced = _word_before(line, found.start()), resumes > found.end()
    if marks == ".":
        # With no space after it, a full stop between Latin letters or digits is part of an address or a number.
        bengali = not (word[-1:].isascii() or following[0].isascii() or following[0].isdigit())
        joined = not spaced and not (bengali and not following.startswith("কম"))
        return not joined and (bool(closers) or not is_abbreviation(word, following))
    if not marks.strip(".… "):
        return spaced and following[0].isupper()
    return spaced or not (_ADDRESS.search(line[max(0, resumes - _LOOK) : resumes].split()[-1]) or word[-1:].isdigit())


def _goes_on_after_closing(line: str, found: re.Match[str], following: str) -> bool:
    if found["closers"][-1] in ")]" and (line[found.start() - 1] in "([" or found["marks"][-1] not in _DANDAS + "."):
        return True
    lower = following[0].islower() and found["marks"] != "."
    return lower or following[0] in "-–—" or _SAID.match(following) is not None


def _word_before(line: str, at: int) -> str:
    return _LAST_WORD.search(line, max(0, at - 24), at)[0]  # type: ignore[index]
