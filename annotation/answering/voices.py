"""Researchers' recordings of a study's wording and items."""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet

from annotation.answering.audio import UNKNOWN, audio_format, delete_on_commit, save_audio
from annotation.database import in_chunks
from annotation.design.background import asked_background
from annotation.design.phrases import phrases_of
from annotation.models.items import Item
from annotation.models.media import Voice
from annotation.models.studies import Study
from mtbias.errors import UserError
from mtbias.text.keys import text_digest

if TYPE_CHECKING:
    from annotation.design.parts import Design

LARGEST_VOICE = 5 * 2**20
# The phrases that a phone reads aloud. The others are labels, or hold a number.
SPOKEN_PHRASES = (
    *("same_view", "our_view", "most", "least", "help", "who", "declined", "offensive", "finished", "enough_today"),
    *("paused", "closed", "link_closed", "needs_signal", "nothing_waiting", "works_offline", "plain_http"),
    *("code_help", "erase_sure", "erased", "erased_here", "erase_elsewhere", "erase_waits", "in_app", "stray"),
    *("server_busy", "what_to_show", "without_both", "without_latin", "without_obscene", "without_none"),
    "known_by_name",
)


def spoken_texts(design: "Design", language: str) -> list[str]:
    """Everything but items that a phone may say in this language, in the order in which it is met."""
    wordings = [design.welcome, design.warning, design.consent.take_part, design.consent.publish, design.consent.record]
    wordings += [scene.text for scene in design.story]
    wordings += [wording for example in design.practice for wording in (example.text, example.explanation)]
    for question in design.questions:
        wordings += [question.prompt, question.help, *(option.label for option in question.options)]
    phrases = phrases_of(design)
    wordings += [design.guidelines, *(phrases[name] for name in SPOKEN_PHRASES)]
    if design.asks_background:
        wordings += [phrases["may_we_ask"], phrases["rather_not"]]
        for part in asked_background(design):
            wordings += [part.label, *(option.label for option in part.options)]
    return list(dict.fromkeys(design.say(wording, language) for wording in wordings if wording))


def save_playable(study: Study, content: bytes) -> tuple[str, str]:
    """Store a recording that phones are to play. Returns the file's name and its content type."""
    if len(content) > LARGEST_VOICE:
        raise UserError("A recording may be {size} MB at most.", size=LARGEST_VOICE // 2**20)
    if audio_format(content[:16])[0] in (UNKNOWN, "audio/amr", "audio/3gpp"):
        raise UserError("Phones cannot play this file. Use MP3, M4A, Ogg, WebM, FLAC or WAV.")
    return save_audio(f"voices/{study.pk}", io.BytesIO(content))


def save_voice(*, study: Study, text: str, content: bytes, item: Item | None = None) -> Voice:
    """Store a recording of `text`, in place of any earlier one."""
    name, content_type = save_playable(study, content)
    with transaction.atomic():
        # A new row and so a new address: phones keep a recording for as long as its address stands.
        delete_voices(study.voices.filter(key=text_digest(text)))
        return study.voices.create(
            key=text_digest(text), text=text, item=item, file=name, content_type=content_type, size=len(content)
        )


def delete_voices(voices: QuerySet[Voice]) -> None:
    delete_on_commit(voices.values_list("file", flat=True))
    voices.delete()


def voice_ids(study: Study, texts: Iterable[str]) -> dict[str, str]:
    """The last part of each recording's address, for those of `texts` that have one."""
    if not study.voices.exists():
        return {}
    keys = {text: text_digest(text) for text in texts}
    found: dict[str, int] = {}
    for chunk in in_chunks(list(keys.values())):
        found.update(study.voices.filter(key__in=chunk).values_list("key", "pk"))
    return {text: str(found[key]) for text, key in keys.items() if key in found}
