"""Saying a `Message` in the page's language. Workers, syncs and mtbias cannot know who will read what they write."""

import gettext
from functools import cache
from pathlib import Path

from django.utils.translation import get_language

from mtbias.errors import UserError
from mtbias.messages import Message

LOCALE = Path(__file__).parent.parent / "locale"


def in_words(said: str | UserError) -> str:
    """Plain text, such as a message that release 1.0.0 stored, stays as it is unless it is a whole template."""
    message = said.message if isinstance(said, UserError) else said if isinstance(said, Message) else Message(str(said))
    return message.translated(_catalogue(get_language() or "en").gettext)


translate_outcome = in_words  # Its name in release 1.0.0.


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", LOCALE, [language], fallback=True)
