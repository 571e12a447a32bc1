"""Subtitles (SubRip, WebVTT, SubStation) as what was said. A sentence often runs over several cues."""

import html
import re
from collections.abc import Iterator

from mtbias.messages import Message
from mtbias.text.files import limits
from mtbias.text.files.encodings import find_encoding, open_text
from mtbias.text.files.source import Source
from mtbias.text.sentences import ends_a_sentence

_PAUSE_MS = 1500
_LONGEST = 250  # Captions made by a machine have no punctuation to stop at.
_NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|[♪♫]")
_SPEAKER = re.compile(r"(?:[-–—]|>>)\s*")
# Parts of WebVTT that are not cues: comments, styles, and the name that a cue may have on the line above its times.
_NOT_A_CUE = re.compile(r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b.*\n(?:.+\n)*|(?!.*-->).+\n(?=.*-->))")


def subtitle_paragraphs(source: Source, encoding: str | None = None) -> Iterator[str]:
    held: list[str] = []
    last_end, last_line = 0, ""
    for start, end, line in _lines(source, encoding):
        paused, last_end = start - last_end > _PAUSE_MS, max(end, last_end)
        if line == last_line and not paused:
            continue  # Rolling captions show each line twice.
        speaker, last_line = _SPEAKER.match(line), line
        if held and (paused or speaker or ends_a_sentence(held[-1]) or sum(map(len, held)) > _LONGEST):
            yield " ".join(held)
            held = []
        held.append(line[speaker.end() :] if speaker else line)
    yield " ".join(held)


def _lines(source: Source, encoding: str | None) -> Iterator[tuple[int, int, str]]:
    import pysubs2

    found = find_encoding(source, encoding)
    with open_text(source, found) as stream:
        text = stream.read(limits.MARKUP_BYTES + 1).replace("\udcff", "\ufffd")
    source.check_document(len(text), limits.MARKUP_BYTES)
    source.warn(*found.warnings)
    text = re.sub(r"\r\n?", "\n", text).lstrip()
    vtt = text.startswith("WEBVTT")
    if vtt:
        text = re.sub(r"<[\d:.]+>", "", _NOT_A_CUE.sub("", text))
    try:
        cues = pysubs2.SSAFile.from_string(text, format_="vtt" if vtt else None if text.startswith("[") else "srt")
    except (pysubs2.Pysubs2Error, ValueError, LookupError, TypeError) as error:
        raise source.error(Message("it is damaged or was cut short. Copy or download it again.")) from error
    for cue in sorted(cue for cue in cues if cue.is_text):
        for line in cue.plaintext.splitlines():
            if said := " ".join(html.unescape(_NOT_SPEECH.sub("", line)).split()):
                yield cue.start, cue.end, said
